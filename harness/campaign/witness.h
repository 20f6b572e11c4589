/* Trying a stored finding's witness again, in the way that suits it: an input goes to the replay
 * program, a conversation to the referee, and a question to the judge. */
#ifndef HARNESS_CAMPAIGN_WITNESS_H
#define HARNESS_CAMPAIGN_WITNESS_H

#include "harness/campaign/failure.h"

/* `session` may be NULL. If it fails, `*now` is the finding as this version sees it, and the caller
 * owns it. */
Replay witness_replay(Session *session, const Replayer *replayer, const json_t *stored,
                      json_t **now);

#endif
