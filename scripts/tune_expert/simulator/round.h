// A round, with what games/bots/memory.py remembers of it, and the fitted numbers.

enum { CLUES = 27, POINTS_CLUES = 9, WIDTH = 93, UNITS = 96, LAST_UNITS = 32, MOST_TURNS = 120 };

typedef struct {
    double clues[CLUES], points_in_hand[POINTS_CLUES], lay_off_share, win_curves[SEATS + 1][2];
    float first[WIDTH + 1][UNITS], second[UNITS + 1][LAST_UNITS], last[LAST_UNITS + 1];
} Model;

typedef struct {
    const Deck *deck;
    const Model *model;
    int seats, limit, lead, totals[SEATS], levels[SEATS];
} Table;

typedef struct {
    CardSet shown, passed, discarded, last, before, old;
    int discards, turns_since_taking;
} Trail;

typedef struct {
    CardSet hands[SEATS], restocked;
    Trail trails[SEATS];
    uint8_t stock[PLACES], pile[PLACES]; // Both are drawn from the end.
    int stock_size, pile_size, turn, turns_played, points[SEATS], chinchon_by;
    bool over;
    uint64_t chance;
} Round;

// SplitMix64, from 0 up to 1.
static double next_chance(uint64_t *state) {
    uint64_t word = *state += 0x9E3779B97F4A7C15u;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9u;
    word = (word ^ word >> 27) * 0x94D049BB133111EBu;
    return ((word ^ word >> 31) >> 11) * 0x1p-53;
}

static CardSet top_of(const Round *round) { return 1ull << round->pile[round->pile_size - 1]; }

static CardSet under_top(const Round *round) {
    CardSet cards = 0;
    for (int index = 0; index < round->pile_size - 1; index++)
        cards |= 1ull << round->pile[index];
    return cards;
}

static Round dealt(const Table *table, const uint8_t *places, uint64_t seed) {
    Round round = {.turn = table->lead, .chinchon_by = -1, .chance = seed};
    int next = 0;
    for (; next < HAND * table->seats; next++)
        round.hands[next / HAND] |= 1ull << places[next];
    round.pile[round.pile_size++] = places[next];
    for (int last = COUNT(table->deck->cards) - 1; last > next; last--)
        round.stock[round.stock_size++] = places[last];
    return round;
}

static void restock(Round *round) {
    round->restocked = under_top(round);
    for (int index = 0; index < round->pile_size - 1; index++) {
        int other = next_chance(&round->chance) * ++round->stock_size;
        round->stock[index] = round->stock[other];
        round->stock[other] = round->pile[index];
    }
    round->pile[0] = round->pile[round->pile_size - 1];
    round->pile_size = 1;
}

static void draw(Round *round, bool from_pile) {
    Trail *trail = &round->trails[round->turn];
    if (from_pile) {
        trail->shown |= top_of(round), trail->turns_since_taking = 0;
        round->hands[round->turn] |= 1ull << round->pile[--round->pile_size];
        return;
    }
    trail->passed |= top_of(round), trail->turns_since_taking++;
    if (!round->stock_size) restock(round);
    round->hands[round->turn] |= 1ull << round->stock[--round->stock_size];
}

static void end_round(const Table *table, Round *round, Close close) {
    for (int seat = 0; seat < table->seats; seat++) {
        bool closer = close.legal && seat == round->turn;
        round->points[seat] =
            closer ? close.points : score_against(table->deck, round->hands[seat], close.layout);
    }
    round->chinchon_by = close.chinchon ? round->turn : -1;
    round->over = true;
}

static void discard(const Table *table, Round *round, CardSet card) {
    Trail *trail = &round->trails[round->turn];
    trail->shown &= ~card, trail->discarded |= card, trail->discards++;
    trail->old |= trail->before, trail->before = trail->last, trail->last = card;
    round->hands[round->turn] ^= card, round->restocked &= ~card;
    round->pile[round->pile_size++] = PLACE(card);
    round->turn = (round->turn + 1) % table->seats;
    if (++round->turns_played == MOST_TURNS) end_round(table, round, (Close){0});
}
