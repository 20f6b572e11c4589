// The adapter for Disservin's chess-library: arbiter check --library chess-library[=FOLDER]
// It has no `try`, since makeMove takes any move on trust, and no edits, which are not public.
#include "chess.hpp"

#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

using namespace chess;
using Argument = const std::string &;

struct Rejected : std::runtime_error {
    using std::runtime_error::runtime_error;
};

static Board board;
static std::vector<Move> played;
static std::map<std::string, std::function<std::string(Argument)>> handlers;

// Old versions return nothing from setFen and readGames, and have no givesCheck or packed boards.
// The last parameter, int before long, prefers the overload for a version that has the call.
template <typename B> constexpr bool validates = !std::is_void_v<decltype(B().setFen(""))>;

template <typename B> static std::string load(B &target, std::string_view fen, bool chess960) {
    target = B(constants::STARTPOS, chess960);
    played.clear();
    if constexpr (!validates<B>)
        target.setFen(fen);
    else if (!target.setFen(fen))
        throw Rejected("setFen returned false");
    return "";
}

static void play(Move move) {
    if (move == Move::NO_MOVE)
        throw Rejected("no move");
    board.makeMove(move);
    played.push_back(move);
}

static std::string play_san(std::string_view san) {
    try {
        play(uci::parseSan(board, san));
    } catch (const uci::SanParseError &error) {
        throw Rejected(error.what());
    } catch (const uci::AmbiguousMoveError &error) {
        throw Rejected(error.what());
    }
    return "";
}

template <movegen::MoveGenType type = movegen::MoveGenType::ALL> static Movelist legal_moves() {
    Movelist moves;
    movegen::legalmoves<type>(moves, board);
    return moves;
}

static std::string coordinates(Move move) {
    return uci::moveToUci(move, board.chess960());
}

static std::string list(const Movelist &moves, const std::function<std::string(Move)> &spell) {
    std::string all;
    for (const Move move : moves)
        all += spell(move) + " ";
    return all;
}

static std::uint64_t perft(int depth) {
    const Movelist moves = legal_moves();
    if (depth == 1)
        return moves.size();
    std::uint64_t total = 0;
    for (const Move move : moves) {
        board.makeMove(move);
        total += perft(depth - 1);
        board.unmakeMove(move);
    }
    return total;
}

static std::string status(Argument) {
    const auto [reason, result] = board.isGameOver();
    std::ostringstream out;
    out << "check:" << board.inCheck() << " checkmate:" << (reason == GameResultReason::CHECKMATE)
        << " insufficient_material:" << board.isInsufficientMaterial()
        << " threefold_repetition:" << board.isRepetition(2)
        << " fivefold_repetition:" << board.isRepetition(4)
        << " fifty_moves:" << board.isHalfMoveDraw() << " draw:" << (result == GameResult::DRAW)
        << " game_over:" << (result != GameResult::NONE);
    // It gives one reason only, and another draw may come first.
    if (result != GameResult::DRAW || reason == GameResultReason::STALEMATE)
        out << " stalemate:" << (reason == GameResultReason::STALEMATE);
    return out.str();
}

class Replay : public pgn::Visitor {
  public:
    void startPgn() override {
        games++;
    }
    void header(std::string_view key, std::string_view value) override {
        if (key == "FEN")
            fen = value;
        chess960 |= key == "Variant" && value.find("960") != std::string_view::npos;
    }
    void startMoves() override {
        load(board, fen, chess960);
    }
    void move(std::string_view san, std::string_view) override {
        if (!san.empty()) // a comment before the first move comes without one
            play_san(san);
    }
    void endPgn() override {
    }
    int games = 0;

  private:
    std::string fen{constants::STARTPOS};
    bool chess960 = false;
};

template <typename Parser> static void read_games(Parser &&parser, Replay &replay) {
    if constexpr (std::is_void_v<decltype(parser.readGames(replay))>)
        parser.readGames(replay);
    else if (const auto error = parser.readGames(replay); error.hasError())
        throw Rejected(error.message());
}

static std::string read_pgn(Argument hex) {
    std::stringstream bytes;
    for (size_t i = 0; i < hex.size(); i += 2)
        bytes.put(static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16)));
    Replay replay;
    load(board, constants::STARTPOS, false);
    read_games(pgn::StreamParser(bytes), replay);
    if (replay.games == 0)
        throw Rejected("no game");
    return "";
}

template <typename B> static auto add_checks(B &game, int) -> decltype(void(&B::givesCheck)) {
    handlers["checks"] = [&game](Argument) {
        return list(legal_moves(), [&game](Move move) {
            return static_cast<int>(game.givesCheck(move)) == 0 ? "" : coordinates(move);
        });
    };
}
template <typename B> static void add_checks(B &, long) {
}

template <typename B>
static auto add_copy(B &game, int) -> decltype(void(B::Compact::encode(game))) {
    handlers["copy"] = [&game](Argument) {
        game = B::Compact::decode(B::Compact::encode(game), game.chess960());
        played.clear();
        return "";
    };
}
template <typename B> static void add_copy(B &, long) {
}

static void add_handlers() {
    handlers["load"] = [](Argument fen) { return load(board, fen, false); };
    handlers["load960"] = [](Argument fen) { return load(board, fen, true); };
    handlers["play"] = [](Argument moves) {
        std::istringstream words(moves);
        for (std::string word; words >> word;)
            play(uci::uciToMove(board, word));
        return "";
    };
    handlers["undo"] = [](Argument) {
        board.unmakeMove(played.at(played.size() - 1));
        played.pop_back();
        return "";
    };
    handlers["moves"] = [](Argument) { return list(legal_moves(), coordinates); };
    handlers["captures"] = [](Argument) {
        return list(legal_moves<movegen::MoveGenType::CAPTURE>(), coordinates);
    };
    handlers["perft"] = [](Argument depth) { return std::to_string(perft(std::stoi(depth))); };
    handlers["fen"] = [](Argument) { return board.getFen(); };
    handlers["san"] = [](Argument) {
        return list(legal_moves(), [](Move move) {
            return uci::moveToSan(board, move) + ":" + coordinates(move);
        });
    };
    handlers["status"] = status;
    handlers["trysan"] = play_san;
    if (validates<Board>)
        handlers["tryfen"] = handlers["load"];
    handlers["key"] = [](Argument) { return std::to_string(board.hash()); };
    handlers["verify"] = [](Argument) {
        if (board.hash() != board.zobrist())
            throw std::logic_error("hash() differs from zobrist()");
        return "";
    };
    handlers["readpgn"] = read_pgn;
    add_checks(board, 0);
    add_copy(board, 0);
}

static std::string reply(Argument request, Argument text) {
    if (request == "hello") {
        std::string greeting = "@ok 1 ";
        for (const auto &handler : handlers)
            greeting += handler.first + " ";
        return greeting + "name chess-library " LIBRARY_VERSION;
    }
    const auto handler = handlers.find(request);
    try {
        return handler == handlers.end() ? "@unsupported" : "@ok " + handler->second(text);
    } catch (const Rejected &error) {
        return std::string("@rejected ") + error.what();
    } catch (const std::exception &error) {
        return std::string("@threw ") + error.what();
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    add_handlers();
    for (std::string line; std::getline(std::cin, line);) {
        const size_t space = line.find(' ');
        const std::string text = space == std::string::npos ? "" : line.substr(space + 1);
        std::cout << reply(line.substr(0, space), text) << std::endl;
    }
}
