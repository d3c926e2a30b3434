// games/bots/expert.py and casual.py.

enum { BASELINE, EASY, NORMAL, EXPERT };

typedef struct {
    CardSet card;
    Close close;
    float value, row[WIDTH];
} Option;

typedef struct {
    int count;
    Option each[EIGHT + 1];
} Options;

typedef struct {
    const Table *table;
    Stakes stakes[SEATS];
} Game;

static void rate(const Position *position, CardSet card, Option *option) {
    option->card = card, option->close.legal = false;
    describe(position, card, option->row);
    option->value =
        fminf(value_of(position, option->row), position->prospects.stakes->chinchon - 1);
}

// The discards among `cards`, and then the best close if there is one.
static void weigh_endings(const Position *position, CardSet cards, Options *options) {
    const Prospects *it = &position->prospects;
    options->count = 0;
    EACH (card, cards)
        rate(position, card, &options->each[options->count++]);
    Option *best = NULL;
    EACH (card, it->hand) {
        Close close = close_without(it->deck, &it->layouts, card);
        if (!close.legal) continue;
        float value = close.chinchon ? it->stakes->chinchon
                                     : worth_of_closing(position, close.points, close.layout.left);
        if (!best)
            best = &options->each[options->count++];
        else if (value <= best->value && !close.chinchon)
            continue;
        *best = (Option){card, close, value};
    }
}

static const Option *best_of(const Options *options) {
    const Option *best = &options->each[options->count - 1];
    if (best->close.chinchon && best->close.legal) return best;
    for (const Option *each = options->each; each < options->each + options->count; each++)
        if (each->value > best->value) best = each;
    return best;
}

static void think(const Game *game, const Round *round, Position *position, Options *options) {
    size_up(game->table, &game->stakes[round->turn], round, position);
    CardSet spare = spare_cards(game->table->deck, &position->prospects.layouts) & position->held;
    weigh_endings(position, spare ? spare : position->held, options);
}

// How much better the top discard looks than the stock.
static float gain_of_taking(const Game *game, const Round *round, Option *stock) {
    Position position;
    Options options;
    think(game, round, &position, &options);
    rate(&position, top_of(round), stock);
    return best_of(&options)->value - stock->value;
}

static Option expert_ending(const Game *game, const Round *drawn) {
    Position position;
    Options options;
    think(game, drawn, &position, &options);
    return *best_of(&options);
}

static Option expert_turn(const Game *game, Round *round) {
    Option stock;
    bool tempting = worth_taking(game->table->deck, top_of(round), round->hands[round->turn]);
    draw(round, tempting && gain_of_taking(game, round, &stock) > 0);
    return expert_ending(game, round);
}

static Option plain_ending(const Deck *deck, const Layouts *layouts) {
    Option best = {.value = -INFINITY};
    EACH (card, layouts->each[0].left) {
        Close close = close_without(deck, layouts, card);
        float value =
            points_of(deck, card) / 100.0 - points_of(deck, best_left(deck, layouts, card));
        if (close.legal) value = 100 + 100 * close.chinchon - close.points;
        if (value > best.value) best.card = card, best.close = close, best.value = value;
    }
    return best;
}

static Option casual_turn(const Deck *deck, Round *round, int level) {
    const struct {
        double overlooks, pair_worth, misjudges_by;
    } habits[] = {[EASY] = {0.35, 2, 12}, [NORMAL] = {0.05, 4, 5}};
    const CardSet top = top_of(round), *hand = &round->hands[round->turn];
    Layouts layouts;
    find_layouts(deck, *hand | top, &layouts);
    Option ending = plain_ending(deck, &layouts);
    bool noticed = next_chance(&round->chance) >= habits[level].overlooks;
    bool melds = ending.card != top && !(best_left(deck, &layouts, ending.card) & top);
    bool takes = (melds && noticed) || top == deck->joker || ending.close.legal;
    draw(round, takes);
    find_layouts(deck, *hand, &layouts);
    ending = plain_ending(deck, &layouts);
    if (ending.close.legal) return ending;
    CardSet left = best_left(deck, &layouts, 0) & ~deck->joker & ~(takes ? top : 0);
    double most = -INFINITY;
    EACH (card, left) {
        bool paired = false;
        EACH (other, left)
            paired |= (shape(deck, card | other)->outs & ~*hand & ~deck->joker) != 0;
        double burden = points_of(deck, card) - paired * habits[level].pair_worth +
                        next_chance(&round->chance) * habits[level].misjudges_by;
        if (burden > most) most = burden, ending.card = card;
    }
    return ending;
}

static void end_turn(const Table *table, Round *round, const Option *ending) {
    if (ending->close.legal)
        end_round(table, round, ending->close);
    else
        discard(table, round, ending->card);
}

static void play_turn(const Game *game, Round *round) {
    int level = game->table->levels[round->turn];
    Option ending =
        level == EXPERT ? expert_turn(game, round) : casual_turn(game->table->deck, round, level);
    end_turn(game->table, round, &ending);
}
