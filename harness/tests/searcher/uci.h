/* The searcher's side of UCI. */
#ifndef SEARCHER_UCI_H
#define SEARCHER_UCI_H

/* Obeys standard input until `quit` or its end. */
void speak_uci(void);

#endif
