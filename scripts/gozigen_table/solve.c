// Solves Gozigen Gokigenz, and writes one signed byte for each index of webapp/games/gozigen/index.py:
// plies to the mover's win, minus plies to a loss, 0 for a draw, and UNUSED where nobody will look.
// With the argument "count" it prints how many positions can be reached instead.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAYERS = 1423, UNUSED = -128, MOST_MOVES = 81 };

typedef struct { int own[3], other[3]; } Position;  // a set of cells for each size, from the mover's side

static int own_of[LAYERS], other_of[LAYERS], turned[8][LAYERS];
static int large_class[LAYERS], large_layer[LAYERS], classes;
static int16_t layer_of[512][512];
static uint8_t has_line[512], pieces[512], turns_to_class[LAYERS];
static int8_t *values;
static int64_t size;

static int turn_cells(int symmetry, int cells) {
    int result = 0;
    for (int cell = 0; cell < 9; cell++) {
        int x = symmetry & 1 ? 2 - cell % 3 : cell % 3, y = symmetry & 2 ? 2 - cell / 3 : cell / 3;
        result |= (cells >> cell & 1) << (symmetry & 4 ? 3 * x + y : 3 * y + x);
    }
    return result;
}

static void prepare(void) {
    static const int lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (int cells = 0; cells < 512; cells++) {
        pieces[cells] = pieces[cells >> 1] + (cells & 1);
        for (int i = 0; i < 8; i++) has_line[cells] |= (cells & lines[i]) == lines[i];
    }
    for (int n = 0, own = 0; own < 512; own++)
        for (int other = 0; other < 512; other++)
            if (pieces[own] <= 2 && pieces[other] <= 2 && !(own & other))
                own_of[n] = own, other_of[n] = other, layer_of[own][other] = n++;
    for (int n = 0; n < LAYERS; n++) {
        int least = n;
        for (int s = 0; s < 8; s++) {
            turned[s][n] = layer_of[turn_cells(s, own_of[n])][turn_cells(s, other_of[n])];
            if (turned[s][n] < least) least = turned[s][n];
        }
        for (int s = 0; s < 8; s++) turns_to_class[n] |= (turned[s][n] == least) << s;
        if (least == n) large_layer[classes] = n, large_class[n] = classes++;
        else large_class[n] = large_class[least];
    }
    size = (int64_t)classes * LAYERS * LAYERS;
}

static int64_t index_of(const Position *p) {
    int small = layer_of[p->own[0]][p->other[0]], medium = layer_of[p->own[1]][p->other[1]];
    int large = layer_of[p->own[2]][p->other[2]], least = LAYERS * LAYERS;
    for (int turns = turns_to_class[large]; turns; turns &= turns - 1) {
        int s = __builtin_ctz(turns), rest = turned[s][medium] * LAYERS + turned[s][small];
        if (rest < least) least = rest;
    }
    return (int64_t)large_class[large] * LAYERS * LAYERS + least;
}

static Position position_at(int64_t index) {
    int s = index % LAYERS, m = index / LAYERS % LAYERS, l = large_layer[index / LAYERS / LAYERS];
    return (Position){{own_of[s], own_of[m], own_of[l]}, {other_of[s], other_of[m], other_of[l]}};
}

static int on_top(const int *side, const Position *p) {
    int large = p->own[2] | p->other[2], medium = p->own[1] | p->other[1];
    return side[2] | (side[1] & ~large) | (side[0] & ~large & ~medium);
}

// 1 if the player to move has won, -1 if the other has, else 0.
static int result(const Position *p) {
    return has_line[on_top(p->own, p)] ? 1 : -has_line[on_top(p->other, p)];
}

// The positions after each move, from the next mover's side.
static int successors(const Position *p, Position *next) {
    int count = 0, above = 0;
    for (int s = 2; s >= 0; s--) {
        int taken = above | p->own[s] | p->other[s];
        int sources = (p->own[s] & ~above) | (pieces[p->own[s]] < 2) << 9;  // bit 9 is the reserve
        for (; sources; sources &= sources - 1)
            for (int targets = 511 & ~taken; targets; targets &= targets - 1) {
                Position *q = &next[count++];
                memcpy(q->own, p->other, sizeof q->own);
                memcpy(q->other, p->own, sizeof q->own);
                q->other[s] ^= (sources & -sources & 511) | (targets & -targets);
            }
        above = taken;
    }
    return count;
}

// The position's value if it is decided in exactly so many plies, else 0. All shorter ones are known.
static int decide(int64_t index, int plies) {
    Position p = position_at(index), next[MOST_MOVES];
    int count = successors(&p, next), all_lose = 1;
    for (int i = 0; i < count; i++) {
        int ended = result(&next[i]);
        if (ended < 0) return 1;
        if (ended > 0) continue;
        int value = plies == 1 ? 0 : values[index_of(&next[i])];
        if (value < 0 && value == 1 - plies) return plies;
        all_lose &= 0 < value && value < plies;
    }
    return all_lose ? -plies : 0;
}

static void solve(void) {
    #pragma omp parallel for
    for (int64_t index = 0; index < size; index++) {
        Position p = position_at(index);
        if (result(&p) || index_of(&p) != index) values[index] = UNUSED;
    }
    for (int64_t plies = 1, decided = 1; decided; plies++) {
        decided = 0;
        #pragma omp parallel for schedule(dynamic, 65536) reduction(+ : decided)
        for (int64_t index = 0; index < size; index++)
            if (!values[index] && (values[index] = decide(index, plies))) decided++;
        fprintf(stderr, "%lld positions are decided in %lld plies\n", (long long)decided, (long long)plies);
    }
    fwrite(values, 1, size, stdout);
}

static void count_reachable(void) {
    enum { FOUND = 1, EXPANDED };
    long long count = 0, before = -1;
    for (values[0] = FOUND; count != before;) {
        before = count;
        for (int64_t index = 0; index < size; index++) {
            if (values[index] != FOUND) continue;
            values[index] = EXPANDED, count++;
            Position p = position_at(index), next[MOST_MOVES];
            for (int i = result(&p) ? 0 : successors(&p, next); i--;) {
                int8_t *mark = &values[index_of(&next[i])];
                if (!*mark) *mark = FOUND;
            }
        }
    }
    printf("%lld\n", count);
}

int main(int argc, char **argv) {
    prepare();
    if (!(values = calloc(size, 1))) return perror("calloc"), 1;
    if (argc > 1 && !strcmp(argv[1], "count")) count_reachable();
    else solve();
}
