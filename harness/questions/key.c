/* The subject's key for a position: the same by every route, and another for any other position.
 * The question's text names a route, or is one of the texts that key.h describes. */
#include "harness/questions/key.h"

#include "harness/cases/generate/neighbours.h"

#include <stdio.h>
#include <string.h>

bool take_key(Conversation *conversation, Key *key) {
    const char *body = request(conversation, REQUEST_KEY, "");
    if (!body || !reply_read(REQUEST_KEY, body, conversation->answer))
        return false;
    memcpy(key->text, conversation->answer->text, sizeof key->text);
    return true;
}

bool load_key(Conversation *conversation, const arb_position *position, Key *key) {
    return try_position(conversation, position) && take_key(conversation, key);
}

static const KeyHabits *habits_of(const Conversation *conversation) {
    return &conversation->comparison.criteria->conventions->key;
}

/* Holds `played`, the key at the end of the case, to that of the same position after `other`. */
static bool compare_with(Conversation *conversation, const Key *played, const Case *other) {
    const Question *question = conversation->comparison.question;
    Key key;
    if (!try_case(conversation, other) || !take_key(conversation, &key))
        return false;
    if (strcmp(key.text, played->text) == 0)
        return true;
    const arb_position other_end = case_end(other);
    if (!holds(conversation, &other_end) || !set_up(conversation, question->test_case.length) ||
        !holds(conversation, &conversation->comparison.position))
        return false;
    differs(conversation, "route", key.text, played->text);
    return true;
}

static bool take_played(Conversation *conversation, Key *played) {
    return set_up(conversation, conversation->comparison.question->test_case.length) &&
           take_key(conversation, played);
}

static bool compare_loaded(Conversation *conversation) {
    const KeyHabits *habits = habits_of(conversation);
    Case loaded = {.start = conversation->comparison.position};
    Key played;
    if (!take_played(conversation, &played))
        return false;
    if (!has_idle_en_passant(&loaded.start))
        return compare_with(conversation, &played, &loaded);
    const IdleSquare idle = idle_square_of(&loaded.start);
    const bool with =
        habits->like_fen_with[idle] == HABIT_YES && compare_with(conversation, &played, &loaded);
    if (conversation->comparison.judgement->count > 0)
        return true;
    loaded.start.en_passant = ARB_NO_SQUARE;
    return (habits->like_fen_without[idle] == HABIT_YES &&
            compare_with(conversation, &played, &loaded)) ||
           with;
}

static bool compare_undone(Conversation *conversation) {
    const size_t length = conversation->comparison.question->test_case.length;
    const arb_position position = position_after(conversation, length - 1);
    Key before, after;
    if (!knows(conversation, REQUEST_UNDO) || !set_up(conversation, length - 1) ||
        !take_key(conversation, &before) || !play_plies(conversation, length - 1, length, false) ||
        !request(conversation, REQUEST_UNDO, "") || !take_key(conversation, &after))
        return false;
    if (strcmp(before.text, after.text) == 0)
        return true;
    if (!holds(conversation, &position))
        return false;
    differs(conversation, "undo", before.text, after.text);
    return true;
}

static bool compare_transposed(Conversation *conversation) {
    Case other = {0};
    Key played;
    const bool compared = transpose(&conversation->comparison.question->test_case, &other) &&
                          take_played(conversation, &played) &&
                          compare_with(conversation, &played, &other);
    case_free(&other);
    return compared;
}

/* The same position later in a game. */
static bool compare_later(Conversation *conversation) {
    Case later = {.start = conversation->comparison.position};
    later.start.fullmove_number = later.start.fullmove_number % 100 + 60;
    if (habits_of(conversation)->mixes_clock == HABIT_NO && later.start.en_passant == ARB_NO_SQUARE)
        later.start.halfmove_clock = (later.start.halfmove_clock + 37) % 100;
    Key played;
    return take_played(conversation, &played) && compare_with(conversation, &played, &later);
}

typedef enum { LOADED, UNDONE, TRANSPOSED, LATER, ROUTES } Route;

static const struct {
    const char *name;
    bool (*compare)(Conversation *conversation); /* false if nothing was compared */
    size_t least_plies, most_plies;
    const char *summary, *detail;
} routes[ROUTES] = {{"loaded", compare_loaded, 1, SIZE_MAX,
                     "has another key than the same position loaded from its FEN,",
                     "look at how that move, or loading a FEN, updates the key"},
                    {"undo", compare_undone, 1, SIZE_MAX, "does not get its key back by undo,",
                     "the last move is played and taken back"},
                    {"transposed", compare_transposed, 3, SIZE_MAX,
                     "has another key when the moves come in another order,",
                     "the key depends on the way to the position"},
                    {"later", compare_later, 0, 0, "has another key when only the counters differ,",
                     "a repeated position would not be recognised"}};

static Route route_of(const Question *question) {
    Route route = 0;
    while (route < ROUTES && strcmp(question->text, routes[route].name) != 0)
        route++;
    return route;
}

static bool fits(const Question *question) {
    const Route route = route_of(question);
    const size_t length = question->test_case.length;
    arb_position other;
    if (route == ROUTES)
        return strcmp(question->text, SURVEY) == 0 || read_other_position(question, &other);
    return length >= routes[route].least_plies && length <= routes[route].most_plies;
}

static void converse(Conversation *conversation) {
    const Question *question = conversation->comparison.question;
    if (strcmp(question->text, SURVEY) == 0)
        survey_neighbours(conversation);
    else if (route_of(question) == ROUTES)
        compare_with_other(conversation);
    else if (!routes[route_of(question)].compare(conversation))
        shows_nothing(conversation);
}

static bool choose(const Criteria *criteria, Question *question, Random *random) {
    static const Route often[] = {LOADED, LOADED, LOADED, LOADED,     LOADED, LOADED,
                                  UNDONE, UNDONE, UNDONE, TRANSPOSED, LATER,  ROUTES};
    const Subject *subject = criteria->subject;
    Case *test_case = &question->test_case;
    if (!is_worth_asking(test_case, random, 3))
        return false;
    Route route = subject->plays_moves ? often[random_below(random, sizeof often / sizeof *often)]
                                       : (Route)random_between(random, LATER, ROUTES);
    if (route == UNDONE ? !adapter_knows(subject, REQUEST_UNDO) : !subject->loads_fen)
        route = subject->loads_fen ? LOADED : TRANSPOSED;
    if (route == ROUTES)
        return can_look_for_collisions(criteria) && choose_other_position(question, random);
    if (route == LATER) {
        const arb_position end = case_end(test_case);
        case_reset(test_case, &end);
    } else if (test_case->length < routes[route].least_plies || random_one_in(random, 2)) {
        play_a_little(test_case, random, (int)routes[route].least_plies, 3);
    }
    SAY(question->text, "%s", routes[route].name);
    return fits(question);
}

/* Each survey is some hundred positions, so they are spread out after the tour. */
static bool schedule(const Criteria *criteria, Question *question, Moment moment) {
    static const uint64_t cases[SURVEY_BASES] = {130, 140, 150, 160};
    for (unsigned base = 0; base < SURVEY_BASES; base++) {
        if (moment.case_index == cases[base]) {
            question->test_case.start = survey_base(base);
            SAY(question->text, SURVEY);
            return can_look_for_collisions(criteria);
        }
    }
    const Route route = moment.case_index % 2 ? UNDONE : LOADED;
    SAY(question->text, "%s", routes[route].name);
    return (route == LOADED || adapter_knows(criteria->subject, REQUEST_UNDO)) &&
           tour_case(moment.case_index / 2, &question->test_case);
}

static void word(const Question *question, const Mismatch *mismatch, bool is_shrunk,
                 Wording *wording) {
    (void)mismatch;
    const Route route = route_of(question);
    *wording = (Wording){.kind = "key", .law = LAW_SAME_POSITION};
    if (route == ROUTES) {
        word_collision(question, wording);
        return;
    }
    const Occasion occasion = is_shrunk ? occasion_of(&question->test_case) : (Occasion){"", ""};
    SAY(wording->id, "%s.%s", routes[route].name, occasion.name);
    SAY(wording->summary, "%s %s", routes[route].summary, occasion.words);
    SAY(wording->detail, "%s", routes[route].detail);
}

/* One fault shows by several routes, so the plainest is tried. */
static bool simplify(Question *question, unsigned nth) {
    if (route_of(question) != TRANSPOSED)
        return simplify_pair(question, nth);
    SAY(question->text, "%s", routes[LOADED].name);
    return nth == 0;
}

static void cover(const Question *question, CellList *cells) {
    if (route_of(question) == ROUTES)
        cover_pair(question, cells);
    else
        mark_last_move(cells, AT_KEY_ROUTE, &question->test_case, (int)route_of(question));
}

const QuestionKind key_question = {.converse = converse,
                                   .learn = learn_key_habits,
                                   .choose = choose,
                                   .schedule = schedule,
                                   .fits = fits,
                                   .narrow = narrow_survey,
                                   .simplify = simplify,
                                   .word = word,
                                   .cover = cover,
                                   .turn = 100,
                                   .one_in = 1,
                                   .changes_game = true,
                                   .plain_texts = {"loaded", "undo"},
                                   .asks = "for its key",
                                   .recipes = "loaded, undo, transposed, later, " SURVEY
                                              " or the FEN of another position"};
