#include "model/cost/step/slowdown.h"

#include <math.h>

/* Where a CTA for each CU gets its tiles beforehand, the last ones get the fewest. */
static const double LAST_CTAS = 4, LAST_CTAS_WORK = 0.5;

/* A cluster needs its CUs in one group, and held CUs leave some groups with one that is of no use. These counts explain
 * best the times of 75 products beside idle CTAs on an H100. */
static double stranded_cus(double held)
{
    static const struct {
        double held, stranded;
    } seen[] = {{0, 0}, {4, 4}, {8, 4}, {16, 8}, {24, 0}, {32, 8}, {48, 6}, {64, 4}};
    size_t above = 1;
    while (above + 1 < G_N_ELEMENTS(seen) && seen[above].held < held)
        above++;
    double share = fmin((held - seen[above - 1].held) / (seen[above].held - seen[above - 1].held), 1);
    return share * seen[above].stranded + (1 - share) * seen[above - 1].stranded;
}

static double all_slots(const cb_kernel_profile *profile)
{
    return profile->cus * profile->per_cu;
}

/* The kernel's CTAs that can be resident beside `ctas` of collectives on the machine. */
static double free_slots(const cb_kernel_profile *profile, const cb_machine *machine, double ctas)
{
    double held = round(fmin(ctas / machine->value[CB_P_CU_COUNT], 1) * profile->cus);
    double lost = fmin(held + (profile->clustered ? stranded_cus(held) : 0), profile->cus);
    return fmax(1, floor((profile->cus - lost) * profile->per_cu + held * profile->per_held_cu));
}

static double owned_tiles(const cb_kernel_profile *profile)
{
    return profile->schedule == CB_SCHEDULE_COUNTER ? CB_OWNED_TILES : 1;
}

/* Of a guessed count, only the mean effect of rounding is known. */
static double whole_waves(const cb_kernel_profile *profile, double waves)
{
    return profile->tiles_guessed ? waves + 0.5 : ceil(waves);
}

/* The kernel's run on so many slots, in times of one tile. CTAs that find no slot start as the first ones end. */
static double waves_on(const cb_kernel_profile *profile, double slots)
{
    if (profile->schedule == CB_SCHEDULE_EVEN)
        return fmax(profile->ctas / slots, 1);
    if (profile->ctas <= slots)
        return ceil(profile->tiles / profile->ctas);
    double rounds = ceil(profile->ctas / slots), last = profile->ctas - (rounds - 1) * slots;
    double dealt = profile->tiles - owned_tiles(profile) * profile->ctas;
    double dealt_waves = whole_waves(profile, (dealt + last) / slots) - 1;
    if (profile->schedule == CB_SCHEDULE_WAVES && profile->ctas == all_slots(profile) && last <= LAST_CTAS)
        rounds -= 1 - LAST_CTAS_WORK;
    return dealt_waves + owned_tiles(profile) * rounds;
}

/* The same if the missing slots come back after `early` waves. Either those that were free or these end last. */
static double waves_with_release(const cb_kernel_profile *profile, double slots, double early)
{
    double all = fmin(profile->ctas, all_slots(profile)), late = all - slots;
    if (late <= 0)
        return waves_on(profile, slots);
    double end = profile->tiles_guessed ? whole_waves(profile, (profile->tiles + late * early) / all)
                                        : fmin(ceil((profile->tiles + late * ceil(early)) / all),
                                               early + ceil((profile->tiles - slots * floor(early)) / all));
    end = fmin(end, waves_on(profile, all) + early);
    return fmin(fmax(end, early + owned_tiles(profile)), waves_on(profile, slots));
}

/* A memory-bound kernel misses all that others take. A large product loads ahead, and waits only once queues grow. */
static double hbm_slowdown(const cb_kernel_profile *profile, const cb_machine *machine, double share)
{
    double felt = (1 - profile->cu_bound) * share + profile->cu_bound * share * share * share;
    return 1 + machine->value[CB_P_OVERLAP_HBM] * felt;
}

/* CTAs run faster when there are fewer of them, so only this share of a longer schedule shows in the time. */
static double cu_sensitivity(const cb_kernel_profile *profile, const cb_machine *machine)
{
    return machine->value[CB_P_OVERLAP_CU] * profile->cu_bound;
}

double cb_kernel_slowdown(const cb_kernel_profile *profile, const cb_machine *machine, double ctas, double hbm_share)
{
    double slowdown = hbm_slowdown(profile, machine, fmin(hbm_share, 1));
    if (ctas <= 0 || profile->schedule == CB_SCHEDULE_NONE)
        return slowdown;
    double stretch = waves_on(profile, free_slots(profile, machine, ctas)) / waves_on(profile, all_slots(profile));
    return slowdown * (1 + cu_sensitivity(profile, machine) * (stretch - 1));
}

double cb_kernel_remainder(const cb_kernel_profile *profile, const cb_machine *machine, double ctas, double done)
{
    if (profile->schedule != CB_SCHEDULE_WAVES && profile->schedule != CB_SCHEDULE_COUNTER)
        return 1 - done;
    double slots = free_slots(profile, machine, ctas), early = done * waves_on(profile, slots);
    double exact = (waves_with_release(profile, slots, early) - early) / waves_on(profile, all_slots(profile));
    double weight = fmin(cu_sensitivity(profile, machine), 1);
    return weight * exact + (1 - weight) * (1 - done);
}

/* On an H100, compute on a quarter of the CUs does half as much to a call as on all of them. */
double cb_collective_slowdown(const cb_kernel_profile *profile, const cb_machine *machine, double ctas)
{
    if (profile->schedule == CB_SCHEDULE_NONE)
        return hbm_slowdown(profile, machine, 1);
    double resident = fmin(profile->ctas, free_slots(profile, machine, ctas));
    return 1 + machine->value[CB_P_OVERLAP_CALL] * sqrt(resident / all_slots(profile));
}

cb_basis cb_slowdown_basis(const cb_machine *machine, const cb_traced_gpu *gpu)
{
    bool alike = gpu->cus == (int)machine->value[CB_P_CU_COUNT];
    return alike && machine->provenance[CB_P_OVERLAP_CU].basis != CB_ASSUMED ? CB_FITTED : CB_ASSUMED;
}
