// Sets of cards as the engine packs them, and the tables of games/bots/shapes.py.

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t CardSet;

enum { HAND = 7, SEATS = 4, PLACES = 64, SUIT_WIDTH = 16, SHAPE_BITS = 15, MOST_PAIRS = 160 };

#define COUNT(cards) __builtin_popcountll(cards)
#define PLACE(card) __builtin_ctzll(card)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH(card, cards)                                                                          \
    for (CardSet card##_rest = (cards), card; (card = card##_rest & -card##_rest);                 \
         card##_rest ^= card)

typedef struct {
    CardSet group, outs;
    bool meld;
    uint8_t pair_count, pairs[MOST_PAIRS][2];
} Shape;

typedef struct {
    int close_at_most, closing_points, bonus_needs_seven, joker_run_points, lay_off_single_card;
} Rules;

typedef struct {
    Rules rules;
    CardSet cards, joker, closers, runs[32], worth_at_most[32];
    int points[PLACES], run_count, shape_count;
    uint16_t slots[1 << SHAPE_BITS];
    Shape shapes[1 << (SHAPE_BITS -
                       2)]; // The first is empty, and stands for any group that is no shape.
} Deck;

static unsigned slot_of(const Deck *deck, CardSet group) {
    unsigned slot = group * 0x9E3779B97F4A7C15u >> (64 - SHAPE_BITS);
    while (deck->slots[slot] && deck->shapes[deck->slots[slot]].group != group)
        slot = (slot + 1) % (1 << SHAPE_BITS);
    return slot;
}

static const Shape *shape(const Deck *deck, CardSet group) {
    return &deck->shapes[deck->slots[slot_of(deck, group)]];
}

static Shape *add_shape(Deck *deck, CardSet group) {
    uint16_t *index = &deck->slots[slot_of(deck, group)];
    if (!*index) deck->shapes[ *index = ++deck->shape_count].group = group;
    return &deck->shapes[*index];
}

Deck *new_deck(const Rules *rules, const int *points, CardSet joker, const CardSet *melds,
               int count) {
    Deck *deck = calloc(1, sizeof *deck);
    deck->rules = *rules, deck->joker = joker;
    for (int place = 0; place < PLACES; place++)
        for (int most = deck->points[place] = points[place]; most && most < 32; most++)
            deck->worth_at_most[most] |= 1ull << place;
    deck->cards = deck->worth_at_most[31],
    deck->closers = deck->worth_at_most[rules->close_at_most];
    for (const CardSet *meld = melds; meld < melds + count; meld++) {
        add_shape(deck, *meld)->meld = true;
        if (*meld >> PLACE(*meld) == (1 << HAND) - 1) deck->runs[deck->run_count++] = *meld;
        EACH (first, *meld) {
            add_shape(deck, *meld ^ first)->outs |= first;
            EACH (second, *meld & (first - 1)) {
                Shape *rest = add_shape(deck, *meld ^ first ^ second);
                if (rest->pair_count == MOST_PAIRS) abort();
                rest->pairs[rest->pair_count][0] = PLACE(first);
                rest->pairs[rest->pair_count++][1] = PLACE(second);
            }
        }
    }
    return deck;
}

static int points_of(const Deck *deck, CardSet cards) {
    int total = 0;
    EACH (card, cards)
        total += deck->points[PLACE(card)];
    return total;
}

static CardSet same_rank(CardSet cards) {
    cards |= cards >> 2 * SUIT_WIDTH;
    return ((cards | cards >> SUIT_WIDTH) & 0xFFFF) * 0x0001000100010001u;
}

static CardSet same_suit(CardSet card) {
    return 0xFFFFull << PLACE(card) / SUIT_WIDTH * SUIT_WIDTH;
}

typedef struct {
    CardSet cards;
    double by_place[PLACES];
} Odds;

static double odds_of(const Odds *odds, CardSet cards) {
    double total = 0;
    EACH (card, cards & odds->cards)
        total += odds->by_place[PLACE(card)];
    return total;
}

static double odds_of_both(const Odds *odds, const Shape *of) {
    double total = 0;
    for (int pair = 0; pair < of->pair_count; pair++)
        total += odds->by_place[of->pairs[pair][0]] * odds->by_place[of->pairs[pair][1]];
    return total;
}

static void normalise(Odds *odds) {
    double total = odds_of(odds, odds->cards);
    EACH (card, odds->cards)
        odds->by_place[PLACE(card)] /= total;
}
