/* Holding the PGN that a subject wrote to the game that it stands for. */
#ifndef HARNESS_QUESTIONS_WRITTEN_GAME_H
#define HARNESS_QUESTIONS_WRITTEN_GAME_H

#include "harness/questions/conversation.h"

/* Adds at most one mismatch. Without `has_counters`, those of the start position may be any. */
void compare_written_game(Conversation *conversation, const Case *game, const char *pgn,
                          bool has_counters);

#endif
