// games/bots/stakes.py. Totals and points go in turn order, the seat's own first.

enum { SHORT_GAME = 1, SPREADS = 9, MOST_POINTS = 95, USUAL_POINTS_LEFT = 18 };

static const double SPREAD[] = {0.15, 0.33, 0.5, 0.66, 0.84, 1.05, 1.3, 1.7, 2.47};

typedef struct {
    const Table *table;
    int seat, usual_score;
    double middle, scale, chinchon, caught_with[MOST_POINTS + 1];
} Stakes;

static double chance_after(const Stakes *stakes, const double *points) {
    const Table *table = stakes->table;
    const double *curve = table->model->win_curves[table->seats];
    double totals[SEATS] = {0}, lowest = INFINITY, own = 0, all = 0;
    for (int step = 0; step < table->seats; step++) {
        totals[step] = table->totals[(stakes->seat + step) % table->seats] + points[step];
        lowest = MIN(lowest, totals[step]);
    }
    if (table->limit == SHORT_GAME || lowest > table->limit) return totals[0] <= lowest;
    for (int step = table->seats - 1; step >= 0; step--)
        all += own = totals[step] <= table->limit
                         ? pow(table->limit - totals[step] + curve[0], curve[1])
                         : 0;
    return own / all;
}

static double after_close(const Stakes *stakes, int score, const double *expected) {
    double total = 0, points[SEATS] = {score};
    for (int step = 0; step < SPREADS; step++) {
        for (int rival = 0; rival < stakes->table->seats - 1; rival++)
            points[rival + 1] = SPREAD[(step + 4 * rival) % SPREADS] * nearbyint(expected[rival]);
        total += chance_after(stakes, points);
    }
    return total / SPREADS;
}

static double after_rival_close(const Stakes *stakes, double own) {
    double total = 0;
    for (int closer = 1; closer < stakes->table->seats; closer++) {
        double points[] = {own, USUAL_POINTS_LEFT, USUAL_POINTS_LEFT, USUAL_POINTS_LEFT};
        points[closer] = stakes->usual_score;
        total += chance_after(stakes, points);
    }
    return total / (stakes->table->seats - 1);
}

static double worth(const Stakes *stakes, double chance) {
    return fmin(fmax((chance - stakes->middle) * stakes->scale, -120), 250);
}

static Stakes stakes_for(const Table *table, int seat) {
    const Rules *rules = &table->deck->rules;
    const double usual[] = {USUAL_POINTS_LEFT, USUAL_POINTS_LEFT, USUAL_POINTS_LEFT};
    Stakes stakes = {table, seat, (rules->bonus_needs_seven ? 0 : rules->closing_points) + 2};
    double won = after_close(&stakes, stakes.usual_score, usual), lost = 0;
    for (int step = 0; step < SPREADS; step++)
        lost += after_rival_close(&stakes, USUAL_POINTS_LEFT * SPREAD[step]) / SPREADS;
    stakes.middle = (won + lost) / 2, stakes.scale = 2 * 26 / fmax(won - lost, 1e-9);
    stakes.chinchon = worth(&stakes, 1);
    for (int points = 0; points <= MOST_POINTS; points++)
        stakes.caught_with[points] = worth(&stakes, after_rival_close(&stakes, points));
    return stakes;
}

static double worth_of_ending(const Stakes *stakes, const Round *round) {
    if (round->chinchon_by >= 0) return worth(stakes, round->chinchon_by == stakes->seat);
    double points[SEATS];
    for (int step = 0; step < stakes->table->seats; step++)
        points[step] = round->points[(stakes->seat + step) % stakes->table->seats];
    return worth(stakes, chance_after(stakes, points));
}
