/* The search kernel (docs/roll.md). Python owns the threads and rechecks what this returns.
 *
 * The loops are plain C, shaped for the compiler's vectoriser. That gives NEON on arm64, and on
 * x86-64 they are built three times: for AVX-512, for AVX2 and for any processor.
 */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint8_t u8;
typedef int16_t i16;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

#ifdef _MSC_VER
#include <intrin.h>
#define INLINE static __forceinline
INLINE int lowest_bit(u64 bits) {
    unsigned long at;
    if (_BitScanForward(&at, (u32)bits)) return (int)at;
    _BitScanForward(&at, (u32)(bits >> 32));
    return (int)at + 32;
}
#else
#define INLINE static inline __attribute__((always_inline))
#define lowest_bit __builtin_ctzll
#endif

enum { LEVEL_PORTABLE, LEVEL_AVX2, LEVEL_AVX512 };

/* gcc on Windows does not align the stack for AVX2. */
#if defined(__GNUC__) && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#include <cpuid.h>
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2")))
/* __builtin_cpu_supports needs a part of libgcc that not every toolchain links. */
static int detect_level(void) {
    const unsigned avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
    unsigned a, b, c, d, saved; /* the registers that the system saves for each thread */
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return LEVEL_PORTABLE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & avx2) != avx2 || (saved & 6) != 6)
        return LEVEL_PORTABLE;
    return (b & avx512) == avx512 && (saved & 0xE0) == 0xE0 ? LEVEL_AVX512 : LEVEL_AVX2;
}
#else
#define AVX2
#define AVX512
static int detect_level(void) { return LEVEL_PORTABLE; }
#endif

#define STEP 0x6D2B79F5u
enum {
    TICKS = 1800,       /* every list's length divides this, so a draw matters only as a tick */
    COMMON = 60 * 18,   /* the ticks of a common pet, which draws no hat */
    LANES = 64,         /* seeds scored side by side */
    ROWS = 256,         /* the most seeds that one lane scores in a run */
    DRAWS = 14,         /* enough for a pet whose dump stat takes three tries */
    BLOCK = 4096,       /* seeds or keys gated at a time */
    WORDS = BLOCK / 32, /* the gate keeps one bit for each, in this many words */
    BLOCKS = 15,        /* gated before a sweep scores them; a place in them fits 16 bits */
    UNSURE = 0xFF << 7  /* the least score of a pet that needs more than DRAWS draws */
};
enum { RARITY, SPECIES, EYE, HAT, SHINY, PEAK, DUMP, TRAITS };

/* A wish, as plan.py packs it. The gate is one draw that most seeds fail. It is wide where it
 * comes after the hat and the wish allows pets both with and without that draw. */
typedef struct {
    u32 gate_draw, gate_is_wide, gate_low, gate_span;
    i16 from[TRAITS], below[TRAITS], minimum[5], min_total, max_total;
} Plan;

/* ---- Scoring: a pet's stat total if it fits all but the plan's min_total, else 0 ---- */

/* Mulberry32 without its last step, which does not change the top 14 bits. */
INLINE u32 remix(u32 mixed) { return mixed ^ (mixed + (mixed ^ mixed >> 7) * (mixed | 61)); }
INLINE u32 scramble(u32 state) { return remix((state ^ state >> 15) * (state | 1)); }

/* Loops give `tick` this, because gcc turns a multiplication by a constant into slower steps. */
static const volatile u32 TICKS_AT_RUN_TIME = TICKS;

INLINE u16 tick(u32 state, u32 ticks) {
    u32 draw = scramble(state);
    draw ^= draw >> 14;
    return (u16)(((draw >> 16) * ticks + ((draw & 0xFFFF) * ticks >> 16)) >> 16);
}

INLINE u8 pick(u16 ticks, u16 choices) { return (u8)(ticks / (u16)(TICKS / choices)); }

/* Conditions are masks of all ones or all zeros, since a branch would stop the vectoriser. */
#define WHEN(condition) ((u8)-(condition))
INLINE u8 either(u8 mask, u8 yes, u8 no) { return (u8)((mask & yes) | (~mask & no)); }
INLINE u8 larger(u8 a, u8 b) { return a > b ? a : b; }
INLINE u8 smaller(u8 a, u8 b) { return a < b ? a : b; }
INLINE u8 excess(u8 a, u8 b) { return (u8)(larger(a, b) - b); }

INLINE u8 has_hat(u8 percent) { return WHEN(percent >= 60); }
INLINE u8 stat_floor(u8 percent) {
    return (u8)(5 + (has_hat(percent) & 10) + (WHEN(percent >= 85) & 10) +
                (WHEN(percent >= 95) & 10) + (WHEN(percent >= 99) & 15));
}

/* The roll of one seed, for the few that the lanes leave UNSURE. */
static i16 score_one(const Plan *plan, u32 state) {
    u16 ticks[TRAITS];
    for (int trait = 0; trait < TRAITS; trait++)
        ticks[trait] = trait == HAT && ticks[RARITY] < COMMON ? 0 : tick(state += STEP, TICKS);
    while (pick(ticks[DUMP], 5) == pick(ticks[PEAK], 5)) ticks[DUMP] = tick(state += STEP, TICKS);
    for (int trait = 0; trait < TRAITS; trait++)
        if (ticks[trait] < plan->from[trait] || ticks[trait] >= plan->below[trait]) return 0;
    const u8 base = stat_floor(pick(ticks[RARITY], 100));
    int total = 0, fits = 1;
    for (int stat = 0; stat < 5; stat++) {
        const u16 draw = tick(state += STEP, TICKS);
        int value = base + pick(draw, 40);
        if (stat == pick(ticks[PEAK], 5)) value = base + 50 + pick(draw, 30);
        if (stat == pick(ticks[DUMP], 5)) value = base - 10 + pick(draw, 15);
        value = value < 1 ? 1 : value > 100 ? 100 : value;
        fits &= value >= plan->minimum[stat];
        total += value;
    }
    return (i16)(fits && total <= plan->max_total ? total : 0);
}

/* One draw in each lane, in every form that the roll reads, so that the rest can work in bytes.
 * `high`, `low` and `other` are its points as a peak, dump or other stat. A stat's points are its
 * value before it is held to 1 to 100, plus 10, less the rarity's floor. */
typedef struct {
    u8 percent[LANES], eighteenth[LANES], fifth[LANES], high[LANES], low[LANES], other[LANES];
} Draws;

/* Five stats in each lane, whatever the rarity: the sum of their points, the most, the fewest, and
 * the least floor at which they fit the plan. NO_SUM marks stats that lie past the last draw. */
typedef struct { u8 sum[LANES], most[LANES], fewest[LANES], floor[LANES]; } Stats;
enum { NO_SUM = 255, NO_FLOOR = 255 };

/* The plan in the units of Draws, repeated for each lane. */
typedef struct { u8 from[TRAITS][LANES], span[TRAITS][LANES], points[5][LANES]; } Limits;

static void set_limits(Limits *limits, const Plan *plan) {
    static const u16 choices[TRAITS] = {100, 18, 18, 40, 100, 5, 5};
    for (int trait = 0; trait < TRAITS; trait++) {
        const u16 from = plan->from[trait], span = (u16)(plan->below[trait] - from - 1);
        memset(limits->from[trait], pick(from, choices[trait]), LANES);
        memset(limits->span[trait], pick(span, choices[trait]), LANES);
    }
    for (int stat = 0; stat < 5; stat++) /* every stat reaches 1, however few its points */
        memset(limits->points[stat], plan->minimum[stat] > 1 ? plan->minimum[stat] + 10 : 0, LANES);
}

INLINE void draw_lanes(Draws *draws, const u32 *seeds, u32 shift) {
    const u32 scale = TICKS_AT_RUN_TIME;
    u16 ticks[LANES];
    for (int i = 0; i < LANES; i++) ticks[i] = tick(seeds[i] + shift, scale);
    for (int i = 0; i < LANES; i++) {
        const u8 thirtieth = pick(ticks[i], 30), fortieth = pick(ticks[i], 40);
        draws->percent[i] = pick(ticks[i], 100);
        draws->eighteenth[i] = pick(ticks[i], 18);
        draws->fifth[i] = fortieth >> 3;
        draws->high[i] = (u8)(thirtieth + 60);
        draws->low[i] = thirtieth >> 1;
        draws->other[i] = (u8)(fortieth + 10);
    }
}

/* Whether a draw can matter. One that only picks a look which the plan leaves open does not. */
INLINE int is_read(const Plan *plan, int draw, int rows, int wide) {
    if (draw < rows || draw > SHINY || (plan->from[RARITY] < COMMON && !wide)) return 1;
    for (int trait = draw - rows + 1; trait <= draw; trait++)
        if (plan->below[trait] - plan->from[trait] < TICKS) return 1;
    return 0;
}

/* Score the seed `seeds[lane] + row * STEP` into `scores[row * LANES + lane]`, or leave it UNSURE.
 *
 * Each row's draws are those of the row before, shifted by one, so a row costs one new draw. The
 * rows go backwards: where a dump draw repeats the peak, the stats are those of the next row.
 * For a `wide` gate, row 0 takes only pets that are not common, and row 1 only those that are. */
INLINE void score_lanes(const Plan *plan, const Limits *limits, const u32 *seeds, int rows,
                        int wide, i16 *scores) {
#define DRAW(n) draws[(row + (n)) & 15]
#define STATS(part) either(hat, hatted.part[i], bare.part[i])
#define FITS(trait, choice) WHEN((u8)((choice) - limits->from[trait][i]) <= limits->span[trait][i])
    const u16 max_total = plan->max_total;
    Draws draws[16];
    Stats bare, hatted; /* for a common pet, and for one whose hat puts its stats a draw later */
    for (int i = 0; i < LANES; i++)
        bare.sum[i] = NO_SUM, bare.most[i] = bare.fewest[i] = bare.floor[i] = 0;

    const int last = rows - wide + DRAWS - 2;
    for (int row = last; row >= 0; row--) {
        if (is_read(plan, row, rows, wide)) draw_lanes(&DRAW(0), seeds, (u32)(row + 1) * STEP);
        else DRAW(0) = DRAW(1);
        if (row + 10 > last) continue; /* the stats read ten draws ahead */

        hatted = bare;
        for (int i = 0; i < LANES; i++) {
            const u8 peak = DRAW(4).fifth[i], dump = DRAW(5).fifth[i], again = WHEN(peak == dump);
            u8 sum = 0, most = 0, fewest = 255;
            u8 floor = NO_FLOOR & ~(FITS(PEAK, peak) & FITS(DUMP, dump));
#define STAT(n) { \
                u8 points = either(WHEN(dump == n), DRAW(6 + n).low[i], DRAW(6 + n).other[i]); \
                points = larger(points, WHEN(peak == n) & DRAW(6 + n).high[i]); \
                sum += points, most = larger(most, points), fewest = smaller(fewest, points); \
                floor = larger(floor, excess(limits->points[n][i], points)); \
            }
            STAT(0) STAT(1) STAT(2) STAT(3) STAT(4)
            bare.sum[i] = either(again, hatted.sum[i], sum);
            bare.most[i] = either(again, hatted.most[i], most);
            bare.fewest[i] = either(again, hatted.fewest[i], fewest);
            bare.floor[i] = either(again, hatted.floor[i], floor);
        }
        if (row >= rows) continue; /* no seed starts here */

        const u8 takes_hatted = WHEN(!wide || row == 0), takes_bare = WHEN(!wide || row == 1);
        u8 sums[LANES], floors[LANES], unsure[LANES];
        for (int i = 0; i < LANES; i++) {
            const u8 rarity = DRAW(0).percent[i], hat = has_hat(rarity), base = stat_floor(rarity);
            u8 fit = either(hat, takes_hatted, takes_bare) & WHEN(STATS(floor) <= base);
            fit &= FITS(RARITY, rarity) & FITS(SPECIES, DRAW(1).eighteenth[i]);
            fit &= FITS(EYE, DRAW(2).eighteenth[i]) & FITS(HAT, hat & (DRAW(3).other[i] - 10));
            fit &= FITS(SHINY, either(hat, DRAW(4).percent[i], DRAW(3).percent[i]));
            const u8 over_100 = excess((u8)(base + STATS(most)), 110);
            const u8 under_1 = excess(11, (u8)(base + bare.fewest[i]));
            sums[i] = fit & (u8)(STATS(sum) - over_100 + under_1);
            floors[i] = fit & (u8)(5 * base);
            unsure[i] = fit & WHEN(STATS(sum) == NO_SUM);
        }
        for (int i = 0; i < LANES; i++) {
            const u16 total = (u16)(sums[i] + floors[i] - 50); /* a misfit wraps past max_total */
            scores[row * LANES + i] = (i16)((total <= max_total ? total : 0) | unsure[i] << 7);
        }
    }
}

/* ---- The gate ---- */

/* Where a block keeps the seed at this place, so that the gate's bits come out in order. */
INLINE int slot(int place) { return place % 32 * WORDS + place / 32; }

/* Shift in a bit that is set if the draw fails. AVX2 compares only signed numbers, so both sides
 * are moved by half the range. */
INLINE u32 add_verdict(u32 word, u32 draw, u32 low, u32 span) {
    return word * 2 + ((int32_t)(draw - (low ^ 0x80000000u)) > (int32_t)(span ^ 0x80000000u));
}

/* Set a bit for each place in the block whose seed, plus `shift`, fails the gate. */
INLINE void apply_gate(const Plan *plan, const u32 *seeds, u32 shift, u32 *__restrict failed) {
    const u32 ahead = shift + plan->gate_draw * STEP, low = plan->gate_low, span = plan->gate_span;
    for (int bit = 31; bit >= 0; bit -= 4)
        for (int i = 0; i < WORDS; i++)
            for (int n = 0; n < 4; n++) {
                const u32 draw = scramble(seeds[(bit - n) * WORDS + i] + ahead);
                failed[i] = add_verdict(failed[i], draw, low, span);
            }
}

/* The same for a block of consecutive states, in which each pair shares its first multiplication.
 * Where bit 15 of the states is set, the two of a pair change places. */
INLINE void apply_gate_to_states(const Plan *plan, u32 first, u32 *__restrict failed) {
    const u32 high = first >> 16 << 1, low = plan->gate_low, span = plan->gate_span;
    u32 states[WORDS];
    for (u32 i = 0; i < WORDS; i++) states[i] = first + i * 32;
    for (int bit = 31; bit >= 0; bit -= 4)
        for (int i = 0; i < WORDS; i++)
            for (int n = 0; n < 4; n += 2) {
                const u32 odd = states[i] + (u32)(bit - n), mixed = (odd ^ high) * odd;
                failed[i] = add_verdict(failed[i], remix(mixed), low, span);
                failed[i] = add_verdict(failed[i], remix(mixed - odd), low, span);
            }
}

typedef struct {
    u32 failed[BLOCKS * WORDS];
    u16 places[BLOCKS * BLOCK + LANES];
} Gated;

/* List the places that passed, in no order, and count them. Words with bits left are queued,
 * because a branch on each bit would be mispredicted. */
INLINE int list_places(Gated *gated, int blocks) {
    u64 left[BLOCKS * WORDS / 2];
    u16 firsts[BLOCKS * WORDS / 2];
    size_t queued = (size_t)blocks * WORDS / 2, count = 0;
    for (size_t i = 0; i < queued; i++) {
        left[i] = ~(gated->failed[2 * i] | (u64)gated->failed[2 * i + 1] << 32);
        firsts[i] = (u16)(i * 64);
    }
    while (queued) {
        const size_t words = queued;
        queued = 0;
        for (size_t i = 0; i < words; i++) {
            const u64 word = left[i], rest = word & (word - 1);
            const u16 first = firsts[i];
            gated->places[count] = (u16)(first + lowest_bit(word | (u64)1 << 63));
            count += word != 0;
            left[queued] = rest, firsts[queued] = first;
            queued += rest != 0;
        }
    }
    return (int)count;
}

/* ---- Sweeping seeds ---- */

typedef struct {
    Plan plan;
    Limits limits;
    Gated gated;
    u32 seeds[BLOCK];
    i16 scores[ROWS * LANES];
    u64 start, stop, matches;
    int top, ranked;
    int by_state; /* an index is the state of the gate's draw, and not a seed divided by STEP */
    i16 cutoff;   /* the least total that can still enter the top */
    u64 ranks[];  /* room for twice the top */
} Sweep;

static int descending(const void *a, const void *b) {
    return (*(const u64 *)a < *(const u64 *)b) - (*(const u64 *)a > *(const u64 *)b);
}

static void keep_top(Sweep *job) {
    qsort(job->ranks, (size_t)job->ranked, sizeof(u64), descending);
    if (job->ranked < job->top) return;
    job->ranked = job->top;
    job->cutoff = (i16)(job->ranks[job->top - 1] >> 32);
}

static void rank(Sweep *job, u32 seed, i16 score) {
    if (score >= UNSURE) {
        score = score_one(&job->plan, seed);
        job->matches -= score < job->plan.min_total; /* it was counted while unsure */
    }
    if (score < job->cutoff) return;
    job->ranks[job->ranked++] = (u64)score << 32 | (u32)~seed;
    if (job->ranked == 2 * job->top) keep_top(job);
}

/* The seeds of row 0. For a wide gate, row 1 is the pet at the index, and row 0 the one before. */
INLINE void find_seeds(const Sweep *job, u32 at, const u16 *places, int wide, u32 *seeds) {
    const u32 behind = (job->plan.gate_draw + wide) * STEP;
    if (job->by_state)
        for (int i = 0; i < LANES; i++) {
            const u32 state = at + places[i];
            seeds[i] = (state ^ (state >> 15 & 1)) - behind;
        }
    else
        for (int i = 0; i < LANES; i++) seeds[i] = (at + places[i] - (u32)wide) * STEP;
}

/* Count and rank the pets of these lanes whose indexes are among the `count` from `at`. */
INLINE void sweep_lanes(Sweep *job, u32 at, u16 count, const u16 *places, int rows, int wide) {
    u32 seeds[LANES];
    find_seeds(job, at, places, wide, seeds);
    score_lanes(&job->plan, &job->limits, seeds, rows, wide, job->scores);
    const i16 least = job->plan.min_total;
    for (int row = 0; row < rows; row++) {
        i16 scores[LANES], best = 0;
        /* This range test, too, is moved by half the range so that it can be signed. */
        const u16 last = (u16)(count - 1 + (job->by_state ? 0 : wide - row) + 0x8000);
        const i16 limit = (i16)(count + 0x8000);
        u16 matches = 0;
        for (int i = 0; i < LANES; i++) {
            scores[i] = job->scores[row * LANES + i] & -((i16)(last - places[i]) < limit);
            matches += scores[i] >= least;
            best = scores[i] > best ? scores[i] : best;
        }
        job->matches += matches;
        if (best < job->cutoff) continue;
        for (int i = 0; i < LANES; i++)
            if (scores[i] >= job->cutoff) rank(job, seeds[i] + (u32)row * STEP, scores[i]);
    }
}

/* Drop the places that fail a second test, if the plan has one that is narrow enough to pay. */
INLINE int narrow_places(const Sweep *job, u16 *places, int count, u32 at, int wide) {
    const Plan *plan = &job->plan;
    int trait = -1, width = TICKS / 4;
    for (int each = 0; each <= (plan->from[RARITY] < COMMON ? EYE : SHINY); each++)
        if (plan->below[each] - plan->from[each] < width && each + 1 != (int)plan->gate_draw)
            trait = each, width = plan->below[each] - plan->from[each];
    if (trait < 0) return count;
    const u32 scale = TICKS_AT_RUN_TIME;
    const u16 from = plan->from[trait];
    int kept = 0;
    for (int done = 0; done < count; done += LANES) {
        u16 these[LANES], passed[LANES] = {0};
        u32 seeds[LANES];
        memcpy(these, places + done, sizeof these);
        find_seeds(job, at, these, wide, seeds);
        for (int row = 0; row <= wide; row++)
            for (int i = 0; i < LANES; i++) {
                const u16 ticks = tick(seeds[i] + (u32)(row + trait + 1) * STEP, scale);
                passed[i] |= (u16)(ticks - from) < (u16)width;
            }
        for (int i = 0; i < LANES && done + i < count; kept += passed[i++]) places[kept] = these[i];
    }
    return kept;
}

INLINE void sweep(Sweep *job) {
    Gated *gated = &job->gated;
    set_limits(&job->limits, &job->plan);
    /* A seed that passes a gate needs all its draws afresh, so only a narrow gate pays. */
    const int use_gate = job->plan.gate_span < UINT32_MAX / 9;
    const int wide = use_gate && job->plan.gate_is_wide;
    job->by_state &= use_gate;
    const int extra = wide && !job->by_state; /* the last pet's draw may be the next index's */
    const u16 most = (u16)(use_gate ? BLOCKS * BLOCK - extra : ROWS * LANES);
    for (int place = 0; place < BLOCK; place++) job->seeds[slot(place)] = (u32)place * STEP;
    for (u64 at = job->start; at < job->stop; at += most) {
        const u16 count = (u16)(job->stop - at < most ? job->stop - at : most);
        int lanes = LANES, rows = (count + LANES - 1) / LANES;
        if (use_gate) {
            /* One draw is the wide gate of two neighbours, so its lane has a row for each. */
            const int blocks = (count + extra + BLOCK - 1) / BLOCK;
            for (int n = 0; n < blocks; n++) {
                const u32 first = (u32)at + n * BLOCK;
                u32 *failed = gated->failed + n * WORDS;
                if (job->by_state) apply_gate_to_states(&job->plan, first, failed);
                else apply_gate(&job->plan, job->seeds, first * STEP, failed);
            }
            lanes = list_places(gated, blocks), rows = 1 + wide;
            lanes = narrow_places(job, gated->places, lanes, (u32)at, wide);
            /* The spare lanes get a place past the end, which is not counted. */
            for (int i = 0; i < LANES; i++) gated->places[lanes + i] = (u16)(count + 1);
        } else {
            for (int i = 0; i < LANES; i++) gated->places[i] = (u16)(i * rows);
        }
        for (int i = 0; i < lanes; i += LANES)
            sweep_lanes(job, (u32)at, count, gated->places + i, rows, wide);
    }
    keep_top(job);
}

/* ---- Trying keys under wyhash ---- */

static const u64 SECRET[] = {0xA0761D6478BD642F, 0xE7037ED1A0B428DB, 0x8EBC6AF09C88C6E3,
                             0x589965CC75374CC3};

/* wyhash before its last three multiplications. A key's last digits affect only `y` and `b`. */
typedef struct { u64 x, y, z, a, b; } HashState;

typedef struct {
    Plan plan;
    Limits limits;
    Gated gated;
    u32 seeds[BLOCK];
    u64 start, stop, y_change[BLOCK], b_change[BLOCK];
    const char *alphabet, *targets; /* without target seeds, the plan decides */
    Py_ssize_t size, digits_from, digits_to, radix, target_bytes;
    u8 key[];
} KeySearch;

INLINE u64 multiply(u64 a, u64 b, u64 *high) {
#if defined(__SIZEOF_INT128__)
    __uint128_t product = (__uint128_t)a * b;
    *high = (u64)(product >> 64);
    return (u64)product;
#elif defined(_M_X64) || defined(_M_ARM64)
    *high = __umulh(a, b);
    return a * b;
#else
    u64 middle = (a >> 32) * (u32)b + ((u64)(u32)a * (u32)b >> 32);
    *high = (a >> 32) * (b >> 32) + (middle >> 32) + (((u32)a * (b >> 32) + (u32)middle) >> 32);
    return a * b;
#endif
}

INLINE u64 mix(u64 a, u64 b) {
    u64 high, low = multiply(a, b, &high);
    return low ^ high;
}

INLINE u64 read4(const u8 *at) { return at[0] | at[1] << 8 | at[2] << 16 | (u32)at[3] << 24; }
INLINE u64 read8(const u8 *at) { return read4(at) | read4(at + 4) << 32; }

static HashState start_hash(KeySearch *job, u64 number) {
    for (Py_ssize_t at = job->digits_to; at-- > job->digits_from; number /= (u64)job->radix)
        job->key[at] = (u8)job->alphabet[number % (u64)job->radix];
    const u8 *at = job->key, *end = at + job->size;
    HashState e = {SECRET[0], SECRET[1], 0, 0, 0};
    if (job->size <= 16) {
        Py_ssize_t inset = job->size / 8 * 4;
        e.a = (read4(at) << 32 | read4(at + inset)) ^ SECRET[1];
        e.b = read4(end - 4) << 32 | read4(end - 4 - inset);
        return e;
    }
    u64 first = mix(e.x, e.y), second = first;
    for (; end - at > 48; at += 48) {
        first = mix(read8(at) ^ SECRET[1], read8(at + 8) ^ first);
        second = mix(read8(at + 16) ^ SECRET[2], read8(at + 24) ^ second);
        u64 third = mix(e.x, e.y);
        e = (HashState){read8(at + 32) ^ SECRET[3], read8(at + 40) ^ third, first ^ second, 0, 0};
    }
    for (; end - at > 16; at += 16)
        e = (HashState){read8(at) ^ SECRET[1], read8(at + 8) ^ mix(e.x, e.y) ^ e.z, 0, 0, 0};
    e.a = read8(end - 16) ^ SECRET[1];
    e.b = read8(end - 8);
    return e;
}

/* The seeds of a block of keys, whose changes to `y` and `b` are the same for every block. */
INLINE void hash_block(KeySearch *job, HashState e) {
    const u64 size = SECRET[0] ^ (u64)job->size;
    for (size_t i = 0; i < BLOCK; i++) {
        u64 b = e.b ^ job->b_change[i] ^ e.z ^ mix(e.x, e.y ^ job->y_change[i]);
        u64 high, low = multiply(e.a, b, &high);
        job->seeds[i] = (u32)mix(low ^ size, high ^ SECRET[1]);
    }
}

/* The same where two base-64 digits affect only `b`. They change different bytes of it, so each
 * adds its own amount to `a * b`: lanes do the sums, and one multiplication is left for a key. */
INLINE void hash_block_by_sums(KeySearch *job, HashState e) {
    const u64 size = SECRET[0] ^ (u64)job->size, b = e.b ^ e.z ^ mix(e.x, e.y);
    u64 low_steps[64], high_steps[64], lows[64], highs[64];
    u64 first_high, first_low = multiply(e.a, b, &first_high);
    for (size_t i = 0; i < 64; i++) {
        u64 high, low = multiply(e.a, b ^ job->b_change[i], &high);
        low_steps[i] = low - first_low;
        high_steps[i] = high - first_high - (low < first_low);
    }
    for (size_t row = 0; row < BLOCK; row += 64) {
        u64 high, low = multiply(e.a, b ^ job->b_change[row], &high);
        for (size_t i = 0; i < 64; i++) {
            u64 sum = low + low_steps[i];
            lows[i] = sum ^ size;
            highs[i] = (high + high_steps[i] + (sum < low)) ^ SECRET[1];
        }
        u32 *seeds = job->seeds + row;
        for (size_t n = 0; n < 64; n += 8)
            for (size_t i = 0; i < 8; i++) seeds[n + i] = (u32)mix(lows[n + i], highs[n + i]);
    }
}

INLINE int first_target(const KeySearch *job) {
    int first = BLOCK;
    for (Py_ssize_t at = 0; at < job->target_bytes; at += 4) {
        u32 target = (u32)read4((const u8 *)job->targets + at), hits = 0;
        for (int i = 0; i < BLOCK; i++) hits += job->seeds[i] == target;
        for (int i = 0; hits && i < first; i++)
            if (job->seeds[i] == target) first = i;
    }
    return first;
}

INLINE int first_match(KeySearch *job) {
    apply_gate(&job->plan, job->seeds, 0, job->gated.failed);
    const int count = list_places(&job->gated, 1);
    int first = BLOCK;
    for (int done = 0; done < count; done += LANES) {
        const u16 *places = job->gated.places + done;
        const int lanes = count - done < LANES ? count - done : LANES;
        u32 seeds[LANES] = {0};
        i16 scores[LANES];
        for (int i = 0; i < lanes; i++) seeds[i] = job->seeds[slot(places[i])];
        score_lanes(&job->plan, &job->limits, seeds, 1, 0, scores);
        for (int i = 0; i < lanes; i++) {
            if (scores[i] >= UNSURE) scores[i] = score_one(&job->plan, seeds[i]);
            const int key = slot(places[i]);
            if (scores[i] >= job->plan.min_total && key < first) first = key;
        }
    }
    return first;
}

/* The number of the first key that fits, or `stop`. */
INLINE u64 search_keys(KeySearch *job) {
    const HashState zero = start_hash(job, 0);
    set_limits(&job->limits, &job->plan);
    int can_sum = job->radix == 64;
    for (int i = 0; i < BLOCK; i++) {
        const HashState e = start_hash(job, (u64)i);
        job->y_change[i] = e.y ^ zero.y;
        job->b_change[i] = e.b ^ zero.b;
        can_sum &= e.y == zero.y;
    }
    for (u64 number = job->start; number < job->stop; number += BLOCK) {
        if (can_sum) hash_block_by_sums(job, start_hash(job, number));
        else hash_block(job, start_hash(job, number));
        int place = job->target_bytes ? first_target(job) : first_match(job);
        if (place < BLOCK) return number + (u64)place;
    }
    return job->stop;
}

/* ---- The module: _kernel.pyi describes it ---- */

static int best_level;

AVX2 static void sweep_avx2(Sweep *job) { sweep(job); }
AVX2 static u64 search_keys_avx2(KeySearch *job) { return search_keys(job); }
AVX512 static void sweep_avx512(Sweep *job) { sweep(job); }
AVX512 static u64 search_keys_avx512(KeySearch *job) { return search_keys(job); }

static PyObject *bad_arguments(void) {
    PyErr_SetString(PyExc_ValueError, "the kernel's arguments are out of range");
    return NULL;
}

static PyObject *call_sweep(PyObject *module, PyObject *args) {
    const char *plan;
    Py_ssize_t plan_size;
    unsigned long long start, stop;
    int level, top, cutoff, by_state = 0;
    if (!PyArg_ParseTuple(args, "iy#KKii|p", &level, &plan, &plan_size, &start, &stop, &top,
                          &cutoff, &by_state))
        return NULL;
    if (plan_size != sizeof(Plan) || top < 1 || top > 1 << 20 || cutoff < 1 || cutoff > 500 ||
        (by_state && (start | stop) % BLOCK) || level > best_level)
        return bad_arguments();
    Sweep *job = calloc(1, sizeof(Sweep) + 2 * (size_t)top * sizeof(u64));
    if (!job) return PyErr_NoMemory();
    memcpy(&job->plan, plan, sizeof(Plan));
    job->start = start, job->stop = stop, job->top = top, job->cutoff = (i16)cutoff;
    job->by_state = by_state;
    Py_BEGIN_ALLOW_THREADS
    if (level == LEVEL_AVX512) sweep_avx512(job);
    else if (level == LEVEL_AVX2) sweep_avx2(job);
    else sweep(job);
    Py_END_ALLOW_THREADS
    PyObject *result = Py_BuildValue("Ky#", (unsigned long long)job->matches, job->ranks,
                                     (Py_ssize_t)(job->ranked * sizeof(u64)));
    free(job);
    return result;
}

static PyObject *call_search_keys(PyObject *module, PyObject *args) {
    const char *plan, *targets, *key, *alphabet;
    Py_ssize_t plan_size, target_bytes, size, from, to, radix;
    unsigned long long start, stop, number;
    int level;
    if (!PyArg_ParseTuple(args, "iy#y#y#nny#KK", &level, &plan, &plan_size, &targets, &target_bytes,
                          &key, &size, &from, &to, &alphabet, &radix, &start, &stop))
        return NULL;
    if (plan_size != sizeof(Plan) || target_bytes % 4 || size < 4 || from < 0 || to > size ||
        (radix != 16 && radix != 64) || start % BLOCK || stop % BLOCK || level > best_level)
        return bad_arguments();
    KeySearch *job = calloc(1, sizeof(KeySearch) + (size_t)size);
    if (!job) return PyErr_NoMemory();
    memcpy(&job->plan, plan, sizeof(Plan));
    memcpy(job->key, key, (size_t)size);
    job->size = size, job->digits_from = from, job->digits_to = to;
    job->alphabet = alphabet, job->radix = radix, job->start = start, job->stop = stop;
    job->targets = targets, job->target_bytes = target_bytes;
    Py_BEGIN_ALLOW_THREADS
    if (level == LEVEL_AVX512) number = search_keys_avx512(job);
    else if (level == LEVEL_AVX2) number = search_keys_avx2(job);
    else number = search_keys(job);
    Py_END_ALLOW_THREADS
    free(job);
    return number < stop ? PyLong_FromUnsignedLongLong(number) : Py_BuildValue("");
}

static PyObject *call_best_level(PyObject *module, PyObject *nothing) {
    return Py_BuildValue("i", best_level);
}

static PyMethodDef methods[] = {
    {"sweep", call_sweep, METH_VARARGS, NULL},
    {"search_keys", call_search_keys, METH_VARARGS, NULL},
    {"best_level", call_best_level, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_methods = methods};

PyMODINIT_FUNC PyInit__kernel(void) {
    best_level = detect_level();
    return PyModuleDef_Init(&definition);
}
