// The engine's layouts, closes and scores. Cards are laid off only on the closer's melds.

typedef struct {
    CardSet first, second, left;
} Layout;
typedef struct {
    int count;
    Layout each[512];
} Layouts;
typedef struct {
    bool legal, chinchon;
    int points;
    Layout layout;
} Close;

static bool has_meld(const Deck *deck, CardSet hand) {
    CardSet a = hand, b = hand >> 16, c = hand >> 32, d = hand >> 48;
    return hand & deck->joker || a & a >> 1 & a >> 2 ||
           ((a & b & (c | d)) | (c & d & (a | b))) & 0xFFFF;
}

static void find_layouts(const Deck *deck, CardSet hand, Layouts *found) {
    CardSet melds[256];
    int count = 0;
    found->count = 0;
    found->each[found->count++] = (Layout){0, 0, hand};
    if (!has_meld(deck, hand)) return;
    for (CardSet group = hand; group; group = (group - 1) & hand) {
        if (COUNT(group) < 3 || !shape(deck, group)->meld) continue;
        found->each[found->count++] = (Layout){group, 0, hand ^ group};
        for (int other = 0; other < count; other++)
            if (!(melds[other] & group))
                found->each[found->count++] =
                    (Layout){group, melds[other], hand ^ group ^ melds[other]};
        melds[count++] = group;
    }
}

// The cards left by the best layout that does without `gone`.
static CardSet best_left(const Deck *deck, const Layouts *layouts, CardSet gone) {
    CardSet best = layouts->each[0].left ^ gone;
    for (int index = 1; index < layouts->count; index++) {
        CardSet left = layouts->each[index].left;
        if ((left & gone) == gone && points_of(deck, left ^ gone) < points_of(deck, best))
            best = left ^ gone;
    }
    return best;
}

static Close close_without(const Deck *deck, const Layouts *layouts, CardSet card) {
    const Rules *rules = &deck->rules;
    Close best = {0};
    for (int index = 0; index < layouts->count; index++) {
        Layout layout = layouts->each[index];
        if (!(layout.left & card)) continue;
        layout.left ^= card;
        if (COUNT(layout.left) > 1 || layout.left & ~deck->closers) continue;
        int bonus = layout.left && rules->bonus_needs_seven ? 0 : rules->closing_points;
        Close close = {true, false, bonus + points_of(deck, layout.left), layout};
        if (COUNT(layout.first) == HAND) {
            close.chinchon = layout.first >> PLACE(layout.first) == (1 << HAND) - 1;
            if (!close.chinchon) close.points = rules->joker_run_points;
        }
        if (!best.legal || close.chinchon || (!best.chinchon && close.points < best.points))
            best = close;
    }
    return best;
}

static int points_after_lay_offs(const Deck *deck, CardSet left, Layout closers) {
    int fewest = points_of(deck, left);
    for (CardSet some = left;; some = (some - 1) & left) {
        CardSet rest = left ^ some;
        if (shape(deck, closers.first | some)->meld)
            for (CardSet more = rest;; more = (more - 1) & rest) {
                if (!more || (closers.second && shape(deck, closers.second | more)->meld))
                    fewest = MIN(fewest, points_of(deck, rest ^ more));
                if (!more) break;
            }
        if (!some) return fewest;
    }
}

static int score_against(const Deck *deck, CardSet hand, Layout closers) {
    Layouts layouts;
    find_layouts(deck, hand, &layouts);
    CardSet left = best_left(deck, &layouts, 0);
    int fewest = points_of(deck, left);
    if (closers.left && COUNT(left) >= (deck->rules.lay_off_single_card ? 1 : 2))
        for (int index = 0; index < layouts.count; index++) {
            int points = points_after_lay_offs(deck, layouts.each[index].left, closers);
            fewest = MIN(fewest, points);
        }
    return fewest;
}

// games/bots/instinct.py

static bool worth_taking(const Deck *deck, CardSet card, CardSet hand) {
    if (card & (deck->joker | deck->worth_at_most[5])) return true;
    const Shape *alone = shape(deck, card);
    for (int pair = 0; pair < alone->pair_count; pair++)
        if (hand >> alone->pairs[pair][0] & hand >> alone->pairs[pair][1] & 1) return true;
    return false;
}

static CardSet spare_cards(const Deck *deck, const Layouts *layouts) {
    int fewest = HAND + 1;
    CardSet spare = 0;
    for (int index = 0; index < layouts->count; index++)
        fewest = MIN(fewest, COUNT(layouts->each[index].left));
    for (int index = 0; index < layouts->count; index++)
        if (COUNT(layouts->each[index].left) <= fewest + 1) spare |= layouts->each[index].left;
    return spare & ~deck->joker;
}
