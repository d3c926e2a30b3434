// games/bots/position.py and network.py.

enum { DISCARD_NUMBERS = 8, TABLE_NUMBERS = 30, HAND_NUMBERS = WIDTH - TABLE_NUMBERS };

typedef struct {
    const Table *table;
    CardSet held, shown;
    Reading reading;
    Prospects prospects;
    float table_row[TABLE_NUMBERS], table_sums[UNITS];
} Position;

static double worth_of_closing(const Position *position, int score, bool lay_offs) {
    const Stakes *stakes = position->prospects.stakes;
    double expected[SEATS], share = lay_offs ? 1 - position->table->model->lay_off_share : 1;
    for (int rival = 0; rival < position->reading.count; rival++)
        expected[rival] = position->reading.rivals[rival].points * share;
    return worth(stakes, after_close(stakes, score, expected));
}

static void describe_table(Position *position, const Round *round, float *row) {
    const Deck *deck = position->table->deck;
    const Stakes *stakes = position->prospects.stakes;
    const Reading *reading = &position->reading;
    const Rival *receiver = reading->rivals;
    double usual = worth_of_closing(position, stakes->usual_score, true), fewest = INFINITY,
           shown = 0, joker = 0;
    for (const Rival *rival = receiver; rival < receiver + reading->count; rival++) {
        fewest = MIN(fewest, rival->points), joker += odds_of(&rival->holds, deck->joker);
        if (rival != receiver) shown += COUNT(rival->trail->shown);
    }
    for (int clue = 1; clue < POINTS_CLUES; clue++)
        *row++ = receiver->points_clues[clue];
    *row++ = MIN(receiver->trail->turns_since_taking, 6) / 6.0,
    *row++ = 2 * odds_of(&receiver->holds, deck->closers) / 3;
    *row++ = fewest / 20, *row++ = progress(&round->trails[round->turn]), *row++ = shown / 2,
    *row++ = joker;
    *row++ = 10 * fmin(odds_of(&reading->draws, deck->joker), 0.2),
    *row++ = round->stock_size / 20.0;
    *row++ = reading->count > 1, *row++ = reading->count > 2,
    *row++ = position->table->limit == SHORT_GAME;
    *row++ = (COUNT(deck->cards) - 40) / 8.0, *row++ = !deck->joker,
    *row++ = (deck->rules.close_at_most - 3) / 2.0;
    *row++ = usual / 20,
    *row++ = (worth_of_closing(position, deck->rules.closing_points, false) - usual) / 5;
    *row++ = (worth_of_closing(position, deck->rules.joker_run_points, false) - usual) / 25,
    *row++ = stakes->chinchon / 100;
    for (const int *points = (int[]){4, 12, 24, 40, 0}; *points; points++)
        *row++ = stakes->caught_with[*points] / 20;
}

static inline void add_weighted(float *restrict sums, int units, const float *restrict weights,
                                const float *inputs, int count) {
    float kept[UNITS];
    memcpy(kept, sums, units * sizeof *kept);
    for (int input = 0; input < count; input++)
        for (int unit = 0; unit < units; unit++)
            kept[unit] += inputs[input] * weights[input * units + unit];
    memcpy(sums, kept, units * sizeof *kept);
}

static void size_up(const Table *table, const Stakes *stakes, const Round *round,
                    Position *position) {
    const Deck *deck = table->deck;
    Prospects *it = &position->prospects;
    position->table = table, position->held = round->hands[round->turn];
    read_table(table, round, &position->reading);
    it->deck = deck, it->stakes = stakes, it->draws = &position->reading.draws,
    it->offers = &position->reading.offers;
    it->hand = COUNT(position->held) == HAND ? position->held | top_of(round) : position->held;
    position->shown = round->trails[round->turn].shown | (it->hand ^ position->held);
    find_layouts(deck, it->hand, &it->layouts);
    find_plans(deck, it->hand, it->draws, &it->plans);
    int count = 0;
    EACH (card, it->hand) {
        int at = count++;
        for (; at && points_of(deck, it->dearest_first[at - 1]) < points_of(deck, card); at--)
            it->dearest_first[at] = it->dearest_first[at - 1];
        it->dearest_first[at] = card;
        it->promise[PLACE(card)] = odds_of_both(it->draws, shape(deck, card));
        it->danger[PLACE(card)] = danger(deck, position->reading.rivals, card);
    }
    describe_table(position, round, position->table_row);
    memcpy(position->table_sums, table->model->first[WIDTH], sizeof position->table_sums);
    add_weighted(position->table_sums, UNITS, table->model->first[HAND_NUMBERS],
                 position->table_row, TABLE_NUMBERS);
}

// The row after a discard or, for the top of the pile, before a draw from the stock.
static void describe(const Position *position, CardSet card, float *row) {
    const Deck *deck = position->table->deck;
    const Rival *receiver = position->reading.rivals;
    float *move = describe_without(&position->prospects, card, row);
    *move++ = COUNT(position->shown & ~card) / 2.0;
    memset(move, 0, (1 + DISCARD_NUMBERS) * sizeof *move);
    memcpy(row + HAND_NUMBERS, position->table_row, sizeof position->table_row);
    if ((*move++ = !(card & position->held)) || (*move++ = card == deck->joker)) return;
    double points = points_of(deck, card) / 10.0;
    *move++ = points, *move++ = (card & deck->closers) != 0;
    *move++ = 3 * chance_of_pair_for(deck, receiver, card),
    *move++ = 2 * chance_of_meld_for(receiver, card);
    *move++ = 3 * position->prospects.danger[PLACE(card)] * points;
    *move++ = (card & (receiver->trail->passed | receiver->trail->discarded)) != 0;
    *move++ = COUNT(receiver->trail->shown & same_suit(card)) / 2.0;
}

static float value_of(const Position *position, const float *row) {
    const Model *model = position->table->model;
    float first[UNITS], second[LAST_UNITS], value = model->last[LAST_UNITS];
    memcpy(first, position->table_sums, sizeof first),
        memcpy(second, model->second[UNITS], sizeof second);
    add_weighted(first, UNITS, model->first[0], row, HAND_NUMBERS);
    for (int unit = 0; unit < UNITS; unit++)
        first[unit] = MAX(first[unit], 0);
    add_weighted(second, LAST_UNITS, model->second[0], first, UNITS);
    for (int unit = 0; unit < LAST_UNITS; unit++)
        value += MAX(second[unit], 0) * model->last[unit];
    return value;
}
