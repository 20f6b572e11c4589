/* The foci of what can go wrong with a FEN that is offered. Otherwise the focus is "". */
#ifndef HARNESS_QUESTIONS_ACCEPTS_FEN_H
#define HARNESS_QUESTIONS_ACCEPTS_FEN_H

/* What it then writes is no FEN. */
#define FOCUS_MALFORMED "malformed"

/* It reads the FEN sensibly, but has refused another with the same defect. */
#define FOCUS_UNEVEN "uneven"

#endif
