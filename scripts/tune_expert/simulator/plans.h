// games/bots/plans.py. A group is a byte, with a bit for each of the hand's eight cards.

enum { GROUPS = 256, EIGHT = HAND + 1 };

typedef struct {
    const Odds *draws;
    CardSet cards[GROUPS], closers_live, melding[GROUPS];
    unsigned closers_held;
    double three_away[GROUPS];
    // By the card that is discarded:
    CardSet closing[EIGHT], with_seven[EIGHT], follow_ups[EIGHT][PLACES];
} Plans;

// The groups to keep for a close, if `kept` and so many draws are all in melds.
#define WITH_CLOSER(group, kept, draws)                                                            \
    EACH (closer, COUNT(kept) + draws == HAND       ? GROUPS                                       \
                  : COUNT(kept) + draws == HAND - 1 ? plans->closers_held & ~(kept)                \
                                                    : 0)                                           \
        for (unsigned group = ((kept) | closer) % GROUPS; group; group = 0)

#define EACH_DISCARD(gone, kept) EACH (gone, (GROUPS - 1) & ~(kept))

static void add_two_away(Plans *plans, unsigned five, CardSet firsts, CardSet seconds) {
    EACH_DISCARD (gone, five) {
        CardSet *follow_ups = plans->follow_ups[PLACE(gone)];
        EACH (card, firsts)
            follow_ups[PLACE(card)] |= seconds & ~card;
        EACH (card, seconds)
            follow_ups[PLACE(card)] |= firsts & ~card;
    }
}

static void build_on_melds(Plans *plans, const unsigned *melds, int meld_count) {
    for (int one = 0; one < meld_count; one++)
        for (int two = 0; two < one; two++)
            if (!(melds[one] & melds[two]) && COUNT(melds[one] | melds[two]) == HAND - 1)
                EACH_DISCARD (gone, melds[one] | melds[two])
                    plans->closing[PLACE(gone)] |= plans->closers_live;
    for (unsigned kept = 0; kept < GROUPS; kept++) {
        CardSet outs = plans->melding[kept];
        if (!outs) continue;
        WITH_CLOSER (six, kept, 1)
            EACH_DISCARD (gone, six)
                plans->closing[PLACE(gone)] |= outs;
        if (COUNT(kept) == HAND - 1)
            EACH_DISCARD (gone, kept)
                plans->with_seven[PLACE(gone)] |= outs;
        if (COUNT(kept) == HAND - 2) add_two_away(plans, kept, outs, plans->closers_live);
    }
}

static void find_plans(const Deck *deck, CardSet hand, const Odds *draws, Plans *plans) {
    *plans = (Plans){.draws = draws, .closers_live = draws->cards & deck->closers};
    unsigned size = 1, melds[GROUPS] = {0}, near[GROUPS], far[GROUPS];
    EACH (card, hand) {
        if (card & deck->closers) plans->closers_held |= size;
        for (unsigned group = 0; group < size; group++)
            plans->cards[size + group] = plans->cards[group] | card;
        size *= 2;
    }
    const Shape *shapes[GROUPS];
    CardSet outs[GROUPS];
    int meld_count = 1, near_count = 0, far_count = 0;
    for (unsigned group = 1; group < size; group++) {
        const Shape *found = shapes[group] = shape(deck, plans->cards[group]);
        if (found->meld) melds[meld_count++] = group;
        if ((outs[group] = found->outs & draws->cards)) near[near_count++] = group;
        if (found->pair_count) far[far_count++] = group;
    }
    const double closer_drawn = odds_of(draws, plans->closers_live);
    double out_drawn[GROUPS];
    for (unsigned *group = near; group < near + near_count; group++) {
        out_drawn[*group] = odds_of(draws, outs[*group]);
        for (unsigned *meld = melds; meld < melds + meld_count; meld++)
            if (!(*group & *meld)) plans->melding[*group | *meld] |= outs[*group];
        for (unsigned *other = near; other < group; other++) {
            if (*group & *other) continue;
            unsigned kept = *group | *other;
            WITH_CLOSER (five, kept, 2)
                add_two_away(plans, five, outs[*group], outs[*other]);
            if (COUNT(kept) == HAND - 3)
                plans->three_away[kept] += out_drawn[*group] * out_drawn[*other] * closer_drawn;
        }
    }
    build_on_melds(plans, melds, meld_count);
    for (unsigned *group = far; group < far + far_count; group++) {
        const Shape *found = shapes[*group];
        double chance = odds_of_both(draws, found);
        if (!chance) continue;
        for (unsigned *meld = melds; meld < melds + meld_count; meld++) {
            if (*group & *meld) continue;
            unsigned kept = *group | *meld;
            WITH_CLOSER (five, kept, 2)
                for (int pair = 0; pair < found->pair_count; pair++) {
                    CardSet first = 1ull << found->pairs[pair][0],
                            second = 1ull << found->pairs[pair][1];
                    if (first & draws->cards && second & draws->cards)
                        add_two_away(plans, five, first, second);
                }
            if (COUNT(kept) == HAND - 3) plans->three_away[kept] += chance * closer_drawn;
        }
        if (COUNT(*group) > 2) continue;
        for (unsigned *other = near; other < near + near_count; other++)
            if (!(*group & *other))
                WITH_CLOSER (four, *group | *other, 3)
                    plans->three_away[four] += chance * out_drawn[*other];
    }
}
