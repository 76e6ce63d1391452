/* The search kernel (docs/roll.md). Python owns the threads and rechecks what this returns.
 *
 * The loops are plain C, shaped for the compiler's vectoriser, and built twice on x86-64: for
 * AVX2 and for any processor. Every list of the roll divides 1800, so a draw matters only as a
 * "tick" from 0 to 1799, and a pet is judged in 16-bit lanes.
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
INLINE int lowest_bit(u32 bits) { unsigned long at; _BitScanForward(&at, bits); return (int)at; }
#else
#define INLINE static inline __attribute__((always_inline))
#define lowest_bit __builtin_ctz
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#else
#define AVX2
#define HAS_AVX2 0
#endif

#define STEP 0x6D2B79F5u
enum {
    BLOCK = 4096,       /* seeds or keys handled at a time */
    LANES = BLOCK / 32, /* the gate keeps one bit for each, in this many words */
    SPARE = 16,         /* loops run on to a whole vector */
    DRAWS = 14,         /* enough for a pet whose dump stat takes three tries */
    UNSURE = 0x7FFF     /* the verdict on a pet that needs more */
};
enum { RARITY, SPECIES, EYE, HAT, SHINY, PEAK, DUMP, TRAITS };

/* A wish, as plan.py packs it. The gate is one draw that most seeds fail. */
typedef struct {
    u32 gate_draw, gate_is_wide, gate_low, gate_span;
    i16 from[TRAITS], below[TRAITS], minimum[5], min_total, max_total;
} Plan;

typedef struct {
    u32 seeds[BLOCK + SPARE], kept[BLOCK + SPARE], bits[LANES + SPARE];
    u16 places[BLOCK];
    i16 ticks[DRAWS * (BLOCK + SPARE)], verdicts[BLOCK + SPARE];
} Lanes;

/* ---- The roll ---- */

/* Mulberry32 short of its last step, which leaves the top 14 bits alone. */
INLINE u32 scramble(u32 state) {
    u32 mixed = (state ^ state >> 15) * (state | 1);
    return mixed ^ (mixed + (mixed ^ mixed >> 7) * (mixed | 61));
}

INLINE i16 tick(u32 state) {
    u32 draw = scramble(state);
    draw ^= draw >> 14;
    return (i16)(((draw >> 16) * 225 + ((draw & 0xFFFF) * 225 >> 16)) >> 13);
}

/* Conditions are masks of all ones or all zeros, since a branch would stop the vectoriser. */
#define WHEN(condition) ((i16)-(i16)(condition))
INLINE i16 either(i16 mask, i16 yes, i16 no) { return (i16)(no ^ (mask & (yes ^ no))); }
INLINE i16 pick(i16 ticks, u16 choices) { return (i16)((u16)ticks / (u16)(1800 / choices)); }
INLINE i16 misses(const Plan *plan, int trait, i16 ticks) {
    return WHEN(ticks < plan->from[trait]) | WHEN(ticks >= plan->below[trait]);
}

/* A pet's stat total if it fits all but the plan's min_total, else 0, or UNSURE. */
INLINE i16 judge(const Plan *plan, const i16 *ticks, size_t stride) {
#define DRAW(n) ticks[(n) * stride]
#define PAST_HAT(n) either(has_hat, DRAW(n + 1), DRAW(n))
#define PAST_DUMP(n) either(thrice, PAST_HAT(n + 2), either(twice, PAST_HAT(n + 1), PAST_HAT(n)))
    i16 has_hat = WHEN(DRAW(0) >= 60 * 18);
    i16 base = (i16)(5 + (has_hat & 10) + (WHEN(DRAW(0) >= 85 * 18) & 10) +
                     (WHEN(DRAW(0) >= 95 * 18) & 10) + (WHEN(DRAW(0) >= 99 * 18) & 15));
    i16 peak = pick(PAST_HAT(4), 5);
    i16 twice = WHEN(pick(PAST_HAT(5), 5) == peak);
    i16 thrice = twice & WHEN(pick(PAST_HAT(6), 5) == peak);
    i16 dump = pick(PAST_DUMP(5), 5);
    i16 unfit = misses(plan, RARITY, DRAW(0)) | misses(plan, SPECIES, DRAW(1)) |
                misses(plan, EYE, DRAW(2)) | misses(plan, HAT, has_hat & DRAW(3)) |
                misses(plan, SHINY, PAST_HAT(3)) | misses(plan, PEAK, PAST_HAT(4));
    i16 unsure = WHEN(dump == peak) & ~unfit, total = 0;
    unfit |= misses(plan, DUMP, PAST_DUMP(5));
#define STAT(n) { \
        i16 draw = PAST_DUMP(6 + n), thirtieths = pick(draw, 30); \
        i16 high = (i16)(base + 50 + thirtieths), low = (i16)(base - 10 + (thirtieths >> 1)); \
        i16 value = either(WHEN(dump == n), low < 1 ? 1 : low, (i16)(base + pick(draw, 40))); \
        value = either(WHEN(peak == n), high > 100 ? 100 : high, value); \
        unfit |= WHEN(value < plan->minimum[n]); \
        total = (i16)(total + value); \
    }
    STAT(0) STAT(1) STAT(2) STAT(3) STAT(4)
    unfit |= WHEN(total > plan->max_total);
    return (i16)((total & ~unfit) | (unsure & UNSURE));
}

/* Judge one of the few that are UNSURE, by leaving out its wasted tries at a dump stat. */
static i16 settle(const Plan *plan, u32 state) {
    i16 ticks[DRAWS];
    ticks[0] = tick(state += STEP);
    int peak = ticks[0] >= 60 * 18 ? 5 : 4;
    for (int n = 1; n < DRAWS; n++)
        do ticks[n] = tick(state += STEP);
        while (n == peak + 1 && pick(ticks[n], 5) == pick(ticks[peak], 5));
    return judge(plan, ticks, 1);
}

INLINE void judge_all(const Plan *shared, Lanes *lanes, int count, size_t stride) {
    const Plan plan = *shared; /* a copy cannot overlap the verdicts */
    for (int i = 0; i < count; i++) lanes->verdicts[i] = judge(&plan, lanes->ticks + i, stride);
}

/* Judge those of the first `count` seeds that pass the gate, and return how many they are. */
INLINE int judge_gated(const Plan *plan, Lanes *lanes, int count) {
    const u32 ahead = plan->gate_draw * STEP, low = plan->gate_low, span = plan->gate_span;
    const int wide = plan->gate_is_wide != 0;
    for (int lane = 0; lane < LANES + 8 * wide; lane += 8) {
        u32 bits[8] = {0};
        for (int row = 31; row >= 0; row--)
            for (int i = 0; i < 8; i++) {
                u32 draw = scramble(lanes->seeds[row * LANES + lane + i] + ahead);
                bits[i] = bits[i] * 2 + (draw - low <= span);
            }
        memcpy(lanes->bits + lane, bits, sizeof bits);
    }
    int kept = 0;
    for (int lane = 0; lane < LANES; lane++)
        /* A wide gate also looks one draw on, which in a sweep is the next seed's. */
        for (u32 bits = lanes->bits[lane] | lanes->bits[lane + wide]; bits; bits &= bits - 1) {
            int place = lowest_bit(bits) * LANES + lane;
            lanes->places[kept] = (u16)place;
            lanes->kept[kept] = lanes->seeds[place];
            kept += place < count;
        }
    const int padded = (kept + SPARE - 1) / SPARE * SPARE;
    for (u32 n = 0; n < DRAWS; n++)
        for (int i = 0; i < padded; i++)
            lanes->ticks[n * (BLOCK + SPARE) + i] = tick(lanes->kept[i] + (n + 1) * STEP);
    judge_all(plan, lanes, padded, BLOCK + SPARE);
    return kept;
}

/* ---- Sweeping seeds ---- */

typedef struct {
    Plan plan;
    Lanes lanes;
    u64 start, stop, matches;
    int top, ranked;
    i16 bar;     /* the least total that can still enter the top */
    u64 ranks[]; /* room for twice the top */
} Sweep;

static int falling(const void *a, const void *b) {
    return (*(const u64 *)a < *(const u64 *)b) - (*(const u64 *)a > *(const u64 *)b);
}

static void keep_top(Sweep *job) {
    qsort(job->ranks, (size_t)job->ranked, sizeof(u64), falling);
    if (job->ranked < job->top) return;
    job->ranked = job->top;
    job->bar = (i16)(job->ranks[job->top - 1] >> 32);
}

INLINE void tally(Sweep *job, const u32 *seeds, int count) {
    i16 *verdicts = job->lanes.verdicts;
    for (int first = 0; first < count; first += 16) {
        i16 best = 0;
        for (int i = 0; i < 16; i++) best = verdicts[first + i] > best ? verdicts[first + i] : best;
        if (best < job->bar) continue;
        for (int i = first; i < first + 16 && i < count; i++) {
            if (verdicts[i] < job->bar) continue;
            if (verdicts[i] == UNSURE) verdicts[i] = settle(&job->plan, seeds[i]);
            if (verdicts[i] < job->bar) continue;
            job->ranks[job->ranked++] = (u64)verdicts[i] << 32 | (u32)~seeds[i];
            if (job->ranked == 2 * job->top) keep_top(job);
        }
    }
    const i16 least = job->plan.min_total;
    u16 matches = 0;
    for (int i = 0; i < count; i++) matches = (u16)(matches + (verdicts[i] >= least));
    job->matches += matches;
}

/* Seeds go in the generator's own order, in which each one's draws are the last one's, moved on. */
INLINE void sweep(Sweep *job) {
    Lanes *lanes = &job->lanes;
    for (u64 at = job->start; at < job->stop; at += BLOCK) {
        int count = job->stop - at < BLOCK ? (int)(job->stop - at) : BLOCK;
        u32 seed = (u32)at * STEP;
        for (int i = 0; i < BLOCK + SPARE; i++, seed += STEP) lanes->seeds[i] = seed;
        if (job->plan.gate_span < UINT32_MAX / 6) {
            tally(job, lanes->kept, judge_gated(&job->plan, lanes, count));
        } else {
            for (int i = 0; i < BLOCK + SPARE; i++) lanes->ticks[i] = tick(lanes->seeds[i] + STEP);
            judge_all(&job->plan, lanes, BLOCK, 1);
            tally(job, lanes->seeds, count);
        }
    }
    keep_top(job);
}

/* ---- Trying keys under wyhash ---- */

static const u64 SECRET[] = {0xA0761D6478BD642F, 0xE7037ED1A0B428DB, 0x8EBC6AF09C88C6E3,
                             0x589965CC75374CC3};

/* A hash with three multiplications to go. A key's last digits reach only `y` and `b`. */
typedef struct { u64 x, y, z, a, b; } Ending;

typedef struct {
    Plan plan;
    Lanes lanes;
    u64 start, stop, y_change[BLOCK], b_change[BLOCK];
    const char *alphabet, *targets; /* without target seeds, the plan decides */
    Py_ssize_t size, digits_from, digits_to, radix, target_bytes;
    u8 is_near_target[1 << 16];
    u8 key[];
} Hunt;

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

static Ending absorb(Hunt *job, u64 number) {
    for (Py_ssize_t at = job->digits_to; at-- > job->digits_from; number /= (u64)job->radix)
        job->key[at] = (u8)job->alphabet[number % (u64)job->radix];
    const u8 *at = job->key, *end = at + job->size;
    Ending e = {SECRET[0], SECRET[1], 0, 0, 0};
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
        e = (Ending){read8(at + 32) ^ SECRET[3], read8(at + 40) ^ mix(e.x, e.y), first ^ second, 0, 0};
    }
    for (; end - at > 16; at += 16)
        e = (Ending){read8(at) ^ SECRET[1], read8(at + 8) ^ mix(e.x, e.y) ^ e.z, 0, 0, 0};
    e.a = read8(end - 16) ^ SECRET[1];
    e.b = read8(end - 8);
    return e;
}

INLINE u32 finish(u64 a, u64 b, u64 salted_size) {
    u64 high, low = multiply(a, b, &high);
    return (u32)mix(low ^ salted_size, high ^ SECRET[1]);
}

INLINE void hash_block(Hunt *job, u64 number, int y_changes) {
    const Ending e = absorb(job, number);
    const u64 size = SECRET[0] ^ (u64)job->size, b = e.b ^ e.z, hoisted = b ^ mix(e.x, e.y);
    u32 *seeds = job->lanes.seeds;
#define FOUR(seed_of) \
    for (int n = 0; n < BLOCK; n += 4) \
        for (int i = n; i < n + 4; i++) seeds[i] = seed_of
    if (y_changes) FOUR(finish(e.a, b ^ job->b_change[i] ^ mix(e.x, e.y ^ job->y_change[i]), size));
    else FOUR(finish(e.a, hoisted ^ job->b_change[i], size));
}

INLINE int first_target(const Hunt *job) {
    for (int first = 0; first < BLOCK; first += 16) {
        const u32 *seeds = job->lanes.seeds + first;
        int is_near = 0;
        for (int i = 0; i < 16; i++) is_near |= job->is_near_target[(u16)seeds[i]];
        for (int i = 0; is_near && i < 16; i++)
            for (Py_ssize_t at = 0; job->is_near_target[(u16)seeds[i]] && at < job->target_bytes; at += 4)
                if (read4((const u8 *)job->targets + at) == seeds[i]) return first + i;
    }
    return BLOCK;
}

INLINE int first_match(Hunt *job) {
    Lanes *lanes = &job->lanes;
    int first = BLOCK;
    for (int i = judge_gated(&job->plan, lanes, BLOCK); i--;) {
        i16 verdict = lanes->verdicts[i];
        if (verdict == UNSURE) verdict = settle(&job->plan, lanes->kept[i]);
        if (verdict >= job->plan.min_total && lanes->places[i] < first) first = lanes->places[i];
    }
    return first;
}

/* The number of the first key that fits, or `stop`. */
INLINE u64 hunt(Hunt *job) {
    const Ending zero = absorb(job, 0);
    int y_changes = 0;
    for (int i = 0; i < BLOCK; i++) {
        const Ending e = absorb(job, (u64)i);
        job->y_change[i] = e.y ^ zero.y;
        job->b_change[i] = e.b ^ zero.b;
        y_changes |= e.y != zero.y;
    }
    for (Py_ssize_t at = 0; at < job->target_bytes; at += 4)
        job->is_near_target[(u16)read4((const u8 *)job->targets + at)] = 1;
    for (u64 number = job->start; number < job->stop; number += BLOCK) {
        hash_block(job, number, y_changes);
        int place = job->target_bytes ? first_target(job) : first_match(job);
        if (place < BLOCK) return number + (u64)place;
    }
    return job->stop;
}

/* ---- The module: _kernel.pyi describes it ---- */

AVX2 static void sweep_avx2(Sweep *job) { sweep(job); }
AVX2 static u64 hunt_avx2(Hunt *job) { return hunt(job); }

static PyObject *refuse(void) {
    PyErr_SetString(PyExc_ValueError, "the kernel's arguments are out of range");
    return NULL;
}

static PyObject *call_sweep(PyObject *module, PyObject *args) {
    const char *plan;
    Py_ssize_t plan_size;
    unsigned long long start, stop;
    int avx2, top;
    if (!PyArg_ParseTuple(args, "py#KKi", &avx2, &plan, &plan_size, &start, &stop, &top)) return NULL;
    if (plan_size != sizeof(Plan) || top < 1 || top > 1 << 20) return refuse();
    Sweep *job = calloc(1, sizeof(Sweep) + 2 * (size_t)top * sizeof(u64));
    if (!job) return PyErr_NoMemory();
    memcpy(&job->plan, plan, sizeof(Plan));
    job->start = start, job->stop = stop, job->top = top, job->bar = 1;
    Py_BEGIN_ALLOW_THREADS
    if (avx2 && HAS_AVX2) sweep_avx2(job);
    else sweep(job);
    Py_END_ALLOW_THREADS
    PyObject *result = Py_BuildValue("Ky#", (unsigned long long)job->matches, job->ranks,
                                     (Py_ssize_t)(job->ranked * sizeof(u64)));
    free(job);
    return result;
}

static PyObject *call_hunt(PyObject *module, PyObject *args) {
    const char *plan, *targets, *key, *alphabet;
    Py_ssize_t plan_size, target_bytes, size, from, to, radix;
    unsigned long long start, stop, number;
    int avx2;
    if (!PyArg_ParseTuple(args, "py#y#y#nny#KK", &avx2, &plan, &plan_size, &targets, &target_bytes,
                          &key, &size, &from, &to, &alphabet, &radix, &start, &stop))
        return NULL;
    if (plan_size != sizeof(Plan) || target_bytes % 4 || size < 4 || from < 0 || to > size ||
        (radix != 16 && radix != 64) || start % BLOCK || stop % BLOCK)
        return refuse();
    Hunt *job = calloc(1, sizeof(Hunt) + (size_t)size);
    if (!job) return PyErr_NoMemory();
    memcpy(&job->plan, plan, sizeof(Plan));
    memcpy(job->key, key, (size_t)size);
    job->size = size, job->digits_from = from, job->digits_to = to;
    job->alphabet = alphabet, job->radix = radix, job->start = start, job->stop = stop;
    job->targets = targets, job->target_bytes = target_bytes;
    Py_BEGIN_ALLOW_THREADS
    number = avx2 && HAS_AVX2 ? hunt_avx2(job) : hunt(job);
    Py_END_ALLOW_THREADS
    free(job);
    return number < stop ? PyLong_FromUnsignedLongLong(number) : Py_BuildValue("");
}

static PyObject *call_has_avx2(PyObject *module, PyObject *nothing) {
    return PyBool_FromLong(HAS_AVX2);
}

static PyMethodDef methods[] = {
    {"sweep", call_sweep, METH_VARARGS, NULL},
    {"hunt", call_hunt, METH_VARARGS, NULL},
    {"has_avx2", call_has_avx2, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_methods = methods};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
