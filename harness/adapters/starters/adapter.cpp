// A starter adapter in C++ (docs/adapter.md). Game calls libarbiter, so that it runs as it stands:
// make it call your library instead.
//
//     c++ adapter.cpp -o adapter $(pkg-config --cflags --libs arbiter)
//     arbiter check --adapter ./adapter
#include <arbiter/fen.h>
#include <arbiter/uci.h>

#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

// Refuses a FEN or a move by throwing std::invalid_argument.
class Game {
  public:
    void load(const std::string &fen) {
        arb_position position;
        if (!arb_fen_read(fen.c_str(), ARB_STANDARD, &position, nullptr, nullptr))
            throw std::invalid_argument(fen);
        arb_load_valid(&state, arb_mailbox(), &position);
    }

    void play(const std::string &text) {
        arb_move move;
        if (!arb_uci_read(&state, text.c_str(), &move, nullptr))
            throw std::invalid_argument(text);
        arb_play(&state, move, &state);
    }

    std::string moves() const {
        arb_move_list legal;
        arb_legal_moves(&state, &legal);
        std::string all;
        char text[ARB_UCI_SIZE];
        for (size_t i = 0; i < legal.count; i++)
            all.append(" ").append(arb_uci_write(legal.moves[i], false, text));
        return all;
    }

  private:
    arb_state state{};
};

static std::string reply(Game &game, std::istringstream words) {
    std::string request, word;
    words >> request >> std::ws;
    if (request == "hello")
        return "@ok 1 load play moves name C++ starter";
    if (request == "moves")
        return "@ok" + game.moves();
    if (request == "load" && std::getline(words, word))
        game.load(word);
    else if (request == "play")
        while (words >> word)
            game.play(word);
    else
        return "@unsupported";
    return "@ok";
}

int main() {
    Game game;
    for (std::string line; std::getline(std::cin, line);) {
        try {
            std::cout << reply(game, std::istringstream(line)) << std::endl;
        } catch (const std::invalid_argument &error) {
            std::cout << "@rejected " << error.what() << std::endl;
        } catch (const std::exception &error) {
            std::cout << "@threw " << error.what() << std::endl;
        }
    }
}
