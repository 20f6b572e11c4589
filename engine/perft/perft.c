/* Splits the tree into many subtrees, which threads then take one at a time. */
#include "engine/core/fail.h"
#include "engine/perft/statistics.h"
#include "engine/perft/walk.h"

#include <pthread.h>
#include <stdlib.h>

/* Enough that the last and largest subtree is a small share of any thread's work. */
enum { TASKS_PER_THREAD = 512, MOST_TASKS = 1 << 16 };

/* Ample for ARB_PERFT_MAX_DEPTH, where a system's default might not be. */
enum { STACK_BYTES = 2 << 20 };

typedef struct {
    arb_state state;
    uint64_t nodes;
    unsigned depth;
    unsigned first_move; /* an index into the result's moves */
} Task;

/* A queue in a ring, deepest subtrees first. */
typedef struct {
    Task *ring;
    size_t capacity, start, count;
    atomic_size_t taken;
} Tasks;

typedef struct {
    Walk *walk;
    Tasks *tasks;
    arb_perft_statistics statistics;
    pthread_t thread;
} PerftThread;

static Task *task_at(const Tasks *tasks, size_t index) {
    return &tasks->ring[(tasks->start + index) % tasks->capacity];
}

static void add_task(Tasks *tasks, const arb_state *parent, arb_move move, unsigned depth,
                     unsigned first_move) {
    Task *task = task_at(tasks, tasks->count++);
    *task = (Task){.depth = depth, .first_move = first_move};
    arb_play(parent, move, &task->state);
}

/* Breadth first, so a tree that is lopsided or narrow at the root is split as far down as needed.
 */
static void split(Tasks *tasks, size_t wanted) {
    while (tasks->count && tasks->count < wanted && task_at(tasks, 0)->depth > WHOLE_DEPTH) {
        const Task parent = *task_at(tasks, 0);
        tasks->start++;
        tasks->count--;
        arb_move_list list;
        arb_legal_moves(&parent.state, &list);
        for (size_t i = 0; i < list.count; i++)
            add_task(tasks, &parent.state, list.moves[i], parent.depth - 1, parent.first_move);
    }
}

static void *work(void *argument) {
    PerftThread *self = argument;
    arb_perft_statistics statistics = {0}; /* here, so that no two threads write one cache line */
    for (size_t index; (index = self->tasks->taken++) < self->tasks->count;) {
        Task *task = task_at(self->tasks, index);
        task->nodes = arb_walk(self->walk, &task->state, task->depth, &statistics);
    }
    self->statistics = statistics;
    return NULL;
}

/* Returns how many helpers started; the system may refuse some. */
static size_t start_helpers(PerftThread like, PerftThread *helpers, size_t wanted) {
    pthread_attr_t attributes;
    size_t started = 0;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (; started < wanted && started + 1 < like.tasks->count; started++) {
        helpers[started] = like;
        if (pthread_create(&helpers[started].thread, &attributes, work, &helpers[started]) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    return started;
}

static void count_tasks(Walk *walk, Tasks *tasks, PerftThread *helpers, arb_perft_result *result) {
    PerftThread caller = {.walk = walk, .tasks = tasks};
    const size_t started = start_helpers(caller, helpers, walk->options.threads - 1);
    work(&caller);
    arb_statistics_add(&result->statistics, &caller.statistics);
    for (size_t i = 0; i < started; i++) {
        pthread_join(helpers[i].thread, NULL);
        arb_statistics_add(&result->statistics, &helpers[i].statistics);
    }
    for (size_t i = 0; i < tasks->count; i++) {
        const Task *task = task_at(tasks, i);
        arb_walk_add(walk, &result->nodes, task->nodes);
        result->move_nodes[task->first_move] += task->nodes;
    }
}

static void count_divided(Walk *walk, const arb_state *state, unsigned depth,
                          arb_perft_result *result) {
    const size_t share = (size_t)walk->options.threads * TASKS_PER_THREAD;
    const size_t wanted = share < MOST_TASKS ? share : MOST_TASKS;
    Tasks tasks = {.capacity = wanted + ARB_MAX_MOVES};
    tasks.ring = malloc(tasks.capacity * sizeof *tasks.ring);
    PerftThread *helpers = malloc(walk->options.threads * sizeof *helpers);
    if (tasks.ring && helpers) {
        arb_legal_moves(state, &result->moves);
        for (unsigned i = 0; i < result->moves.count; i++)
            add_task(&tasks, state, result->moves.moves[i], depth - 1, i);
        split(&tasks, wanted);
        count_tasks(walk, &tasks, helpers, result);
    } else {
        walk->failure = ARB_ERROR_MEMORY;
    }
    free(helpers);
    free(tasks.ring);
}

static const char *const failures[] = {
    [ARB_ERROR_OVERFLOW] = "the count does not fit in 64 bits; lower the depth",
    [ARB_ERROR_MEMORY] = "no memory for the count",
    [ARB_ERROR_CANCELLED] = "the count was cancelled",
};

bool arb_perft(const arb_state *state, unsigned depth, const arb_perft_options *options,
               arb_perft_result *result, arb_error *error) {
    Walk walk = {.options = options ? *options : (arb_perft_options){0}};
    *result = (arb_perft_result){.nodes = depth == 0};
    if (depth > ARB_PERFT_MAX_DEPTH)
        return ARB_FAIL(error, ARB_ERROR_LIMIT, "depth %u is above the limit of %d", depth,
                        ARB_PERFT_MAX_DEPTH);
    if (walk.options.threads > ARB_PERFT_MAX_THREADS)
        return ARB_FAIL(error, ARB_ERROR_LIMIT, "%u threads are above the limit of %d",
                        walk.options.threads, ARB_PERFT_MAX_THREADS);
    if (depth == 0)
        return true;
    if (walk.options.threads == 0 || depth < WHOLE_DEPTH)
        walk.options.threads = 1;
    if (walk.options.statistics)
        walk.options.table_bytes = 0;
    if (walk.options.statistics && depth == 1)
        arb_statistics_tally(state, &result->statistics);
    if (!arb_table_open(&walk.table, walk.options.table_bytes, depth, error))
        return false;
    if (walk.table.buckets && walk.options.prepare_table)
        walk.options.prepare_table(walk.table.buckets, walk.table.bucket_count * sizeof(Bucket));
    count_divided(&walk, state, depth, result);
    arb_table_close(&walk.table);

    const arb_error_code failure = walk.failure;
    if (failure == ARB_OK)
        return true;
    *result = (arb_perft_result){0};
    return ARB_FAIL(error, failure, "%s", failures[failure]);
}
