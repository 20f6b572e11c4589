#include "harness/cases/generate/sweep.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char letters[] = " PNBRQK";

static int by_piece(const void *one, const void *other) {
    return *(const arb_piece *)one - *(const arb_piece *)other;
}

/* Above 0 if White has more pieces or, with as many, the stronger ones. */
static int white_lead(const Material *material) {
    int lead = 0;
    for (size_t i = 0; i < material->count; i++) {
        const arb_piece piece = material->pieces[i];
        const int worth = (1 << 24) + (1 << 3 * arb_type_of(piece));
        lead += arb_color_of(piece) == ARB_WHITE ? worth : -worth;
    }
    return lead;
}

static uint64_t placement_count(const Sweep *sweep) {
    const SweepClass *last = sweep->class_count ? &sweep->classes[sweep->class_count - 1] : NULL;
    return last ? last->first_placement + (1ull << 6 * last->material.count) : 0;
}

static void add_class(Sweep *sweep, Material material) {
    qsort(material.pieces, material.count, sizeof *material.pieces, by_piece);
    material.is_symmetric = white_lead(&material) == 0;
    const SweepClass added = {material, placement_count(sweep)};
    sweep->classes[sweep->class_count++] = added;
}

/* Every way to add `more` pieces, none below `least`, but for those that only swap the colours. */
static void add_classes(Sweep *sweep, Material material, size_t more, arb_piece least) {
    if (more == 0) {
        if (white_lead(&material) >= 0)
            add_class(sweep, material);
        return;
    }
    material.count++;
    for (arb_piece piece = least; piece < arb_piece_of(ARB_BLACK, ARB_KING); piece++) {
        material.pieces[material.count - 1] = piece;
        if (arb_type_of(piece) >= ARB_PAWN && arb_type_of(piece) < ARB_KING)
            add_classes(sweep, material, more - 1, piece);
    }
}

static bool read_piece_count(Sweep *sweep, const char *text) {
    if (text[0] < '2' || text[0] > '0' + MAX_SWEEP_PIECES || text[1])
        return false;
    const Material kings = {{arb_piece_of(ARB_WHITE, ARB_KING), arb_piece_of(ARB_BLACK, ARB_KING)},
                            .count = 2};
    for (size_t more = 0; more <= (size_t)(text[0] - '2'); more++)
        add_classes(sweep, kings, more, 0);
    snprintf(sweep->name, sizeof sweep->name, "%s", text);
    return true;
}

static void write_name(const Material *material, char *name) {
    for (arb_color color = ARB_WHITE; color <= ARB_BLACK; color++) {
        for (size_t i = material->count; i-- > 0;)
            if (arb_color_of(material->pieces[i]) == color)
                *name++ = letters[arb_type_of(material->pieces[i])];
        *name++ = color == ARB_WHITE ? 'v' : '\0';
    }
}

static bool read_material(Sweep *sweep, const char *text) {
    Material material = {.count = 0};
    int kings = 0;
    for (const char *cursor = text; *cursor; cursor++) {
        const char *letter = strchr(letters + 1, toupper((unsigned char)*cursor));
        if (tolower((unsigned char)*cursor) == 'v' && kings == 1 &&
            toupper((unsigned char)cursor[1]) == 'K')
            continue;
        if (!letter || material.count == MAX_SWEEP_PIECES)
            return false;
        const arb_piece_type type = (arb_piece_type)(letter - letters);
        kings += type == ARB_KING;
        if (kings < 1 || kings > 2)
            return false;
        material.pieces[material.count++] = arb_piece_of(kings == 1 ? ARB_WHITE : ARB_BLACK, type);
    }
    add_class(sweep, material);
    write_name(&sweep->classes[0].material, sweep->name);
    return kings == 2;
}

bool sweep_start(Sweep *sweep, const char *material, bool chess960, uint64_t shard, uint64_t shards,
                 Text *problem) {
    *sweep = (Sweep){.chess960 = chess960, .shard = shard, .shards = shards};
    if (!read_piece_count(sweep, material) && !read_material(sweep, material)) {
        text_printf(problem,
                    "--sweep takes up to %d pieces, each side's king first, such as KRvKP, or a "
                    "number of pieces from 2 to %d; not '%s'",
                    MAX_SWEEP_PIECES, MAX_SWEEP_PIECES, material);
        return false;
    }
    sweep->step_count = (placement_count(sweep) + shards - shard) / shards;
    return true;
}

void sweep_expand(const Sweep *sweep, uint64_t step, PositionList *positions) {
    const uint64_t placement = sweep->shard - 1 + step * sweep->shards;
    size_t first = 0;
    for (size_t count = sweep->class_count; count > 1; count -= count / 2)
        first += sweep->classes[first + count / 2].first_placement <= placement ? count / 2 : 0;
    const SweepClass *class = &sweep->classes[first];
    placement_expand(&class->material, placement - class->first_placement, sweep->chess960,
                     positions);
}

bool sweep_next(Sweep *sweep, arb_position *position) {
    while (sweep->ready.count == 0) {
        if (sweep->step == sweep->step_count)
            return false;
        sweep_expand(sweep, sweep->step++, &sweep->ready);
    }
    *position = sweep->ready.items[--sweep->ready.count];
    return true;
}
