// games/bots/prospects.py and closing_chances.py. Each function that describes something writes its
// numbers at `row`, and returns their end.

typedef struct {
    const Deck *deck;
    const Stakes *stakes;
    const Odds *draws, *offers;
    CardSet hand, dearest_first[EIGHT];
    Layouts layouts;
    Plans plans;
    double promise[PLACES], danger[PLACES];
} Prospects;

static int after_discard(const Prospects *it, CardSet left) {
    for (int index = 0; index < EIGHT; index++)
        if (it->dearest_first[index] & left)
            return points_of(it->deck, left ^ it->dearest_first[index]);
    return 0;
}

static double in_time(const Prospects *it, CardSet outs) {
    double chance = odds_of(it->draws, outs) + odds_of(it->offers, outs) / 2;
    return chance / (chance + 0.24);
}

static float *describe_cards_left(const Prospects *it, CardSet left, float *row) {
    CardSet all_outs = 0;
    double points = 0, promise = 0, danger = 0, relief = 0;
    int described = 0;
    for (int index = 0; index < EIGHT; index++) {
        CardSet card = it->dearest_first[index] & left, outs = 0;
        if (!card) continue;
        EACH (other, left)
            outs |= shape(it->deck, card | other)->outs;
        points = points_of(it->deck, card) / 10.0;
        if (described++ < 4) *row++ = points, *row++ = 6 * odds_of(it->draws, outs);
        all_outs |= outs, promise += it->promise[PLACE(card)];
        danger += it->danger[PLACE(card)], relief += it->danger[PLACE(card)] * points;
    }
    for (; described < 4; described++)
        *row++ = 0, *row++ = 0;
    *row++ = points, *row++ = 5 * odds_of(it->draws, all_outs),
    *row++ = 5 * odds_of(it->offers, all_outs);
    *row++ = 25 * promise, *row++ = danger, *row++ = relief;
    return row;
}

static float *describe_next_draw(const Prospects *it, unsigned seven, CardSet left, float *row) {
    const Plans *plans = &it->plans;
    const int now = points_of(it->deck, left), kept_anyway = after_discard(it, left);
    int after[PLACES];
    CardSet gains[3] = {0}, melded = 0;
    EACH (card, it->draws->cards)
        after[PLACE(card)] = now;
    for (unsigned kept = (seven - 1) & seven; kept; kept = (kept - 1) & seven) {
        CardSet outs = plans->melding[kept];
        if (!outs) continue;
        int points = after_discard(it, plans->cards[seven ^ kept]),
            gain = COUNT(kept) + 1 - (HAND - COUNT(left));
        if (points < now) melded |= outs;
        EACH (card, outs)
            after[PLACE(card)] = MIN(after[PLACE(card)], points);
        gains[0] |= gain >= 1 ? outs : 0, gains[1] |= gain >= 2 ? outs : 0;
        gains[2] |= COUNT(kept) >= HAND - 2 ? outs : 0;
    }
    double points = 0, worth = 0, offered = 0;
    EACH (card, it->draws->cards) {
        int place = PLACE(card);
        if (card & melded)
            offered += it->offers->by_place[place] * (now - after[place]);
        else
            after[place] = MIN(now, kept_anyway + it->deck->points[place]);
        points += it->draws->by_place[place] * after[place];
        worth += it->draws->by_place[place] * it->stakes->caught_with[after[place]];
    }
    *row++ = points / 20, *row++ = worth / 20, *row++ = offered / 3;
    for (int gain = 0; gain < 3; gain++)
        *row++ = 4 * odds_of(it->draws, gains[gain]), *row++ = 4 * odds_of(it->offers, gains[gain]);
    return row;
}

static float *describe_closes(const Prospects *it, unsigned seven, float *row) {
    const Plans *plans = &it->plans;
    const int gone = PLACE(~seven);
    const CardSet closing = plans->closing[gone];
    double now = in_time(it, closing), drawn = 0, offered = 0, nearer = 0, three = 0,
           best_three = 0;
    EACH (card, it->draws->cards & ~closing) {
        double gain = in_time(it, plans->follow_ups[gone][PLACE(card)]) - now;
        if (gain <= 1e-9) continue;
        drawn += odds_of(it->draws, card) * gain, offered += odds_of(it->offers, card) * gain;
        nearer += odds_of(it->draws, card);
    }
    for (unsigned four = seven; four; four = (four - 1) & seven)
        three += plans->three_away[four], best_three = MAX(best_three, plans->three_away[four]);
    *row++ = 2 * now, *row++ = 5 * odds_of(it->draws, closing),
    *row++ = 5 * odds_of(it->offers, closing);
    *row++ = 5 * odds_of(it->draws, plans->with_seven[gone]);
    *row++ = 8 * drawn, *row++ = 8 * offered, *row++ = 2 * nearer;
    *row++ = log1p(300 * three) / 2, *row++ = log1p(600 * best_three) / 2;
    return row;
}

static float *describe_runs_of_seven(const Prospects *it, CardSet seven, float *row) {
    const Deck *deck = it->deck;
    CardSet natural[4] = {0}, with_joker[4] = {0};
    for (const CardSet *run = deck->runs; run < deck->runs + deck->run_count; run++) {
        CardSet lacking = *run & ~seven;
        int count = COUNT(lacking), dead = COUNT(lacking & ~it->draws->cards);
        if (count < 4 && !dead) natural[count] |= lacking;
        if (seven & deck->joker & ~*run && count >= 1 && count <= 4 && dead <= 1)
            with_joker[count - 1] |= lacking;
    }
    double worth = it->stakes->chinchon / 100;
    for (int count = 1; count < 4; count++)
        *row++ = 10 * worth * odds_of(it->draws, natural[count]);
    *row++ = 10 * worth * odds_of(it->draws, with_joker[0]);
    for (int count = 1; count < 3; count++)
        *row++ = 8 * odds_of(it->draws, with_joker[count]);
    for (int count = 1; count < 3; count++)
        *row++ = natural[count] != 0;
    for (int count = 1; count < 3; count++)
        *row++ = 8 * odds_of(it->offers, natural[count]);
    return row;
}

static float *describe_without(const Prospects *it, CardSet card, float *row) {
    const Deck *deck = it->deck;
    const CardSet seven = it->hand ^ card;
    const unsigned group = (GROUPS - 1) ^ 1 << COUNT(it->hand & (card - 1));
    CardSet left = seven;
    int fewest = points_of(deck, seven & ~deck->joker);
    for (const Layout *layout = it->layouts.each; layout < it->layouts.each + it->layouts.count;
         layout++) {
        if (!(layout->left & card)) continue;
        int points = points_of(deck, (layout->left ^ card) & ~deck->joker);
        if (points < fewest || (points == fewest && (layout->left ^ card) < left))
            fewest = points, left = layout->left ^ card;
    }
    *row++ = fewest / 20.0, *row++ = it->stakes->caught_with[points_of(deck, left)] / 20;
    for (int size = 3; size <= HAND; size++)
        *row++ = HAND - COUNT(left) >= size;
    *row++ = (seven & deck->joker) != 0, *row++ = (left & deck->joker) != 0;
    *row++ = (left & deck->closers) != 0, *row++ = COUNT(left & deck->closers) / 2.0;
    row = describe_cards_left(it, left & ~deck->joker, row);
    row = describe_closes(it, group, describe_next_draw(it, group, left, row));
    return describe_runs_of_seven(it, seven, row);
}
