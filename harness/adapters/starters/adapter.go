// A starter adapter in Go (docs/adapter.md). Game asks `arbiter serve uci`, so that it runs as it
// stands: make it call your library instead.
//
//	go build adapter.go
//	arbiter check --adapter ./adapter
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
)

// Game refuses a FEN or a move by returning an error.
type Game struct {
	requests io.Writer
	replies  *bufio.Scanner
	position string
}

func newGame() (*Game, error) {
	oracle := exec.Command("arbiter", "serve", "uci")
	requests, err := oracle.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := oracle.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Game{requests, bufio.NewScanner(replies), "startpos moves"}, oracle.Start()
}

func (game *Game) load(fen string) error {
	game.position = "fen " + fen + " moves"
	return nil
}

func (game *Game) play(move string) error {
	game.position += " " + move
	return nil
}

func (game *Game) moves() (moves []string) {
	fmt.Fprintf(game.requests, "position %s\nperft 1\nisready\n", game.position)
	for game.replies.Scan() && game.replies.Text() != "readyok" {
		if move, count, _ := strings.Cut(game.replies.Text(), ": "); count == "1" && len(move) <= 5 {
			moves = append(moves, move)
		}
	}
	return moves
}

func reply(game *Game, request, text string) (line string) {
	defer func() {
		if trouble := recover(); trouble != nil {
			line = fmt.Sprint("@threw ", trouble)
		}
	}()
	var refusal error
	switch request {
	case "hello":
		return "@ok 1 load play moves name Go starter"
	case "moves":
		return "@ok " + strings.Join(game.moves(), " ")
	case "load":
		refusal = game.load(text)
	case "play":
		for _, move := range strings.Fields(text) {
			if refusal = game.play(move); refusal != nil {
				break
			}
		}
	default:
		return "@unsupported"
	}
	if refusal != nil {
		return "@rejected " + refusal.Error()
	}
	return "@ok"
}

func main() {
	game, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, 1<<30) // a game for `readpgn` comes as one long line
	for input.Scan() {
		request, text, _ := strings.Cut(input.Text(), " ")
		fmt.Println(reply(game, request, text))
	}
}
