/* The kernel as a program, for a processor that has no Python here. The plan is on standard input.
 *
 *   kernel_main START STOP TOP BY_STATE             prints the count, then the ranks
 *   kernel_main START STOP KEY FROM TO ALPHABET     prints the number of the first key, or STOP
 */
#include "_kernel.c"

#include <stdio.h>

int main(int count, char **words) {
    Plan plan;
    if (fread(&plan, sizeof plan, 1, stdin) != 1) return 1;
    const u64 start = strtoull(words[1], NULL, 10), stop = strtoull(words[2], NULL, 10);
    if (count == 5) {
        const int top = atoi(words[3]);
        Sweep *job = calloc(1, sizeof(Sweep) + 2 * top * sizeof(u64));
        job->plan = plan, job->start = start, job->stop = stop, job->top = top, job->cutoff = 1;
        job->by_state = atoi(words[4]);
        sweep(job);
        printf("%llu\n", (unsigned long long)job->matches);
        for (int i = 0; i < job->ranked; i++) printf("%llu\n", (unsigned long long)job->ranks[i]);
        return 0;
    }
    KeySearch *job = calloc(1, sizeof(KeySearch) + strlen(words[3]));
    job->plan = plan, job->start = start, job->stop = stop, job->size = strlen(words[3]);
    memcpy(job->key, words[3], job->size);
    job->digits_from = atoi(words[4]), job->digits_to = atoi(words[5]);
    job->alphabet = words[6], job->radix = strlen(words[6]);
    printf("%llu\n", (unsigned long long)search_keys(job));
    return 0;
}
