#include "reports/tests/samples.h"

#include <arbiter/uci.h>

Finding sample_finding(const char *fen, const char *moves) {
    Finding finding = {.id = copy_string("sample"), .summary = copy_string("is wrong"), .depth = 1};
    cr_assert(arb_fen_read(fen, ARB_STANDARD, &finding.witness.start, NULL, NULL), "%s", fen);
    char *words = copy_string(moves);
    for (const char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        arb_state state;
        arb_move move;
        case_state_at(&finding.witness, finding.witness.length, arb_mailbox(), &state);
        cr_assert(arb_uci_read(&state, word, &move, NULL), "%s", word);
        case_push(&finding.witness, move);
    }
    free(words);
    return finding;
}

static void replace(char **string, const char *value) {
    free(*string);
    *string = copy_string(value);
}

Finding sample_castling(void) {
    Finding finding = sample_finding("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "");
    replace(&finding.id, "moves.extra.castling-through-check");
    replace(&finding.summary, "castles through an attacked square");
    replace(&finding.rule, "3.8.2.2");
    replace(&finding.detail, "f1 is attacked by the rook on f8");
    replace(&finding.reproduce, "arbiter check --uci ./engine");
    string_list_add(&finding.extra, "e1g1");
    finding.sightings = 212;
    finding.pieces_before = 27;
    return finding;
}

Finding sample_hostile_finding(void) {
    Finding finding = sample_finding(ARB_START_FEN, "e2e4 e7e5");
    char **strings[] = {&finding.summary,     &finding.rule,  &finding.detail,   &finding.text,
                        &finding.earlier_fen, &finding.focus, &finding.expected, &finding.actual,
                        &finding.reproduce,   &finding.file};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        replace(strings[i], HOSTILE);
    string_list_add(&finding.missing, "g1f3");
    string_list_add(&finding.missing, HOSTILE);
    string_list_add(&finding.extra, HOSTILE);
    return finding;
}

static void add_situation(Result *result, const char *name, bool applies) {
    SituationCoverage *tally = &result->situations[result->situation_count++];
    *tally =
        (SituationCoverage){name, name, "3.8.2.2", {0}, allocate(3, sizeof(uint64_t)), applies};
    string_list_add(&tally->cells, "white, kingside");
    string_list_add(&tally->cells, "white, queenside");
    string_list_add(&tally->cells, "black, kingside");
    tally->hits[0] = 500;
    tally->hits[1] = 1;
}

Result sample_result(Verdict verdict) {
    static const ArticleResult articles[] = {
        {"3.6", "Knight", ARTICLE_PASSED, NULL},
        {"3.8.2.2", "Castling barred", ARTICLE_FAILED, NULL},
        {"9.2", "Repetition", ARTICLE_NOT_CHECKED, "it gives no status"}};
    Result result = {.verdict = verdict, .seed = 7, .jobs = 2, .seconds = 1.5, .cases = 91234};
    result.subject_busy = -1;
    replace(&result.subject, "Engine 1");
    replace(&result.command, "arbiter check --seed 7");
    string_list_add(&result.checked, "moves");
    string_list_add(&result.checked, "count");
    string_list_add(&result.not_checked, "san");
    result.article_count = COUNT_OF(articles);
    result.articles = memcpy(allocate(1, sizeof articles), articles, sizeof articles);
    result.situations = allocate(2, sizeof *result.situations);
    add_situation(&result, "asked", true);
    add_situation(&result, "beyond", false);
    return result;
}

Result sample_hostile_result(void) {
    Result result = sample_result(VERDICT_INCONCLUSIVE);
    replace(&result.subject, HOSTILE);
    replace(&result.dialect, HOSTILE);
    replace(&result.command, HOSTILE);
    string_list_add(&result.inconclusive_reasons, HOSTILE);
    string_list_add(&result.inconclusive_reasons, HOSTILE "2");
    string_list_add(&result.conventions, HOSTILE);
    string_list_add(&result.notes, HOSTILE);
    remark_add(&result.errors, HOSTILE, 3, HOSTILE);
    remark_add(&result.warnings, HOSTILE, 3, HOSTILE);
    for (int i = 0; i < 3; i++) {
        Finding finding = sample_hostile_finding();
        finding.known = i == 1;
        finding_list_add(i == 2 ? &result.fixed : &result.findings, &finding);
    }
    return result;
}

const char *written(void (*writer)(const Result *, Text *), Result result) {
    static Text text;
    text_clear(&text);
    writer(&result, &text);
    result_free(&result);
    return text_string(&text);
}

const char *written_finding(void (*writer)(const Result *, Text *), Finding finding) {
    Result result = sample_result(VERDICT_FINDINGS);
    finding_list_add(&result.findings, &finding);
    return written(writer, result);
}

void plain_text(const Result *result, Text *out) {
    report_text(result, false, out);
}

size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
