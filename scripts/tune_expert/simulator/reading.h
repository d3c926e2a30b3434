// games/bots/clues.py and reading.py. Clues are weighed in the order of CLUES in simulation.py.

typedef struct {
    const Trail *trail;
    Odds holds;
    int meld_count;
    CardSet melds[HAND * MOST_PAIRS], extensions[HAND * MOST_PAIRS];
    double shares[HAND * MOST_PAIRS], points_clues[POINTS_CLUES], points;
} Rival;

typedef struct {
    int count;
    Rival rivals[SEATS - 1];
    Odds draws, offers;
} Reading;

static double progress(const Trail *trail) { return trail->discards / (trail->discards + 3.0); }

static void find_likely_melds(const Deck *deck, CardSet unseen, Rival *rival) {
    const Trail *trail = rival->trail;
    rival->meld_count = 0;
    EACH (card, trail->shown) {
        const Shape *alone = shape(deck, card);
        int first = rival->meld_count;
        double total = 0;
        for (int index = 0; index < alone->pair_count; index++) {
            CardSet pair = 1ull << alone->pairs[index][0] | 1ull << alone->pairs[index][1];
            if (pair & ~(unseen | trail->shown)) continue;
            double weight = (1 << 2 * COUNT(pair & trail->shown)) *
                            (shape(deck, pair)->outs & trail->discarded ? 0.25 : 1);
            rival->melds[rival->meld_count] = pair | card;
            rival->extensions[rival->meld_count] = shape(deck, pair | card)->outs;
            total += rival->shares[rival->meld_count++] = weight;
        }
        for (int index = first; index < rival->meld_count; index++)
            rival->shares[index] /= total;
    }
}

static void lean(Odds *odds, CardSet cards, double weight) {
    EACH (card, cards & odds->cards)
        odds->by_place[PLACE(card)] += weight;
}

static void weigh_clues(const Table *table, const Round *round, Rival *rival) {
    const Deck *deck = table->deck;
    const Trail *trail = rival->trail;
    const double *weight = table->model->clues, settled = progress(trail);
    const CardSet natural = ~deck->joker;
    Odds *odds = &rival->holds;
    lean(odds, deck->joker, *weight++ * settled);
    lean(odds, deck->joker, *weight++ * COUNT(trail->shown));
    lean(odds, deck->closers, *weight++ * settled);
    lean(odds, deck->worth_at_most[5], *weight++ * settled);
    lean(odds, ~deck->worth_at_most[7], *weight++ * settled);
    lean(odds, round->restocked ? ~round->restocked : 0, *weight++);
    const CardSet sources[] = {trail->last, trail->before, trail->old, trail->passed, trail->shown};
    for (int age = 0; age < 2; age++, weight++)
        if (sources[age])
            lean(odds, ~deck->worth_at_most[points_of(deck, sources[age])] & natural, *weight);
    for (int source = 0; source < 5; source++) {
        CardSet cards = sources[source] & natural;
        lean(odds, same_rank(cards) & natural, *weight++);
        lean(odds, (cards << 1 | cards >> 1) & natural, *weight++);
        lean(odds, (cards << 2 | cards >> 2) & natural, *weight++);
    }
    for (int index = 0; index < rival->meld_count; index++) {
        const double *of_kind = rival->melds[index] & deck->joker ? weight + 2 : weight;
        lean(odds, rival->melds[index] & natural, of_kind[0] * rival->shares[index]);
        lean(odds, rival->extensions[index] & natural, of_kind[1] * rival->shares[index]);
    }
    EACH (card, odds->cards)
        odds->by_place[PLACE(card)] = expf(odds->by_place[PLACE(card)]);
}

static void balance(Odds **places, const double *sizes, int count) {
    for (int pass = 0; pass < 3; pass++) {
        double factors[SEATS];
        for (int at = 0; at < count; at++)
            factors[at] = MAX(sizes[at], 0.01) / odds_of(places[at], ~0ull);
        EACH (card, places[0]->cards) {
            double total = 0;
            for (int at = 0; at < count; at++)
                total += places[at]->by_place[PLACE(card)] *= factors[at];
            for (int at = 0; at < count; at++)
                places[at]->by_place[PLACE(card)] /= total;
        }
    }
}

static void estimate_points(const Table *table, Rival *rival) {
    const Deck *deck = table->deck;
    const Trail *trail = rival->trail;
    double fresh = 1 - progress(trail), shown = MIN(COUNT(trail->shown), 3), points = 0;
    double last = trail->last ? MIN(points_of(deck, trail->last), 10) : 10;
    double before = trail->before ? MIN(points_of(deck, trail->before), 10) : 10;
    double clues[] = {1,
                      fresh,
                      fresh * fresh,
                      shown > 0,
                      shown,
                      shown * fresh,
                      last / 10,
                      MIN(last, before) / 10,
                      odds_of(&rival->holds, deck->joker)};
    for (int clue = 0; clue < POINTS_CLUES; clue++)
        points += (rival->points_clues[clue] = clues[clue]) * table->model->points_in_hand[clue];
    rival->points = MAX(points, 3);
}

static double chance_of_pair_for(const Deck *deck, const Rival *rival, CardSet card) {
    return 1 - expf(-odds_of_both(&rival->holds, shape(deck, card)));
}

static double chance_of_meld_for(const Rival *rival, CardSet card) {
    double total = 0;
    for (int index = 0; index < rival->meld_count; index++)
        if (card & rival->extensions[index]) total += rival->shares[index];
    return MIN(total, 1);
}

static double danger(const Deck *deck, const Rival *rival, CardSet card) {
    return 1 - (1 - chance_of_pair_for(deck, rival, card)) * (1 - chance_of_meld_for(rival, card));
}

static void read_table(const Table *table, const Round *round, Reading *reading) {
    const Deck *deck = table->deck;
    CardSet unseen = deck->cards & ~round->hands[round->turn] & ~under_top(round);
    if (round->pile_size) unseen &= ~top_of(round);
    for (int seat = 0; seat < table->seats; seat++)
        unseen &= ~round->trails[seat].shown;
    Odds *places[SEATS] = {&reading->draws};
    double sizes[SEATS] = {COUNT(unseen)};
    reading->draws = (Odds){unseen}, reading->offers = (Odds){unseen & ~deck->joker};
    lean(&reading->draws, unseen, 1);
    reading->count = table->seats - 1;
    for (int step = 1; step < table->seats; step++) {
        Rival *rival = &reading->rivals[step - 1];
        rival->trail = &round->trails[(round->turn + step) % table->seats];
        rival->holds = (Odds){unseen};
        find_likely_melds(deck, unseen, rival);
        weigh_clues(table, round, rival);
        places[step] = &rival->holds;
        sizes[0] -= sizes[step] = HAND - COUNT(rival->trail->shown);
    }
    balance(places, sizes, table->seats);
    for (Rival *rival = reading->rivals; rival < reading->rivals + reading->count; rival++) {
        rival->holds.cards |= rival->trail->shown;
        lean(&rival->holds, rival->trail->shown, 1);
        estimate_points(table, rival);
    }
    if (!round->stock_size) {
        reading->draws = (Odds){under_top(round)};
        lean(&reading->draws, ~0ull, 1);
    }
    const Rival *feeder = &reading->rivals[reading->count - 1];
    EACH (card, reading->offers.cards) {
        double unwanted =
            (1 - danger(deck, feeder, card)) * (1 - odds_of(&feeder->holds, card) / 2);
        reading->offers.by_place[PLACE(card)] = (2 + points_of(deck, card)) * unwanted + 0.01;
    }
    normalise(&reading->draws), normalise(&reading->offers);
}
