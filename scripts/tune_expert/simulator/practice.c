// Self-play that records what each of a few moves led to, one turn later. The moves of a lesson
// are played against the same hidden cards, so most of the luck cancels when they are compared.
//
// This is the expert over again, because Python plays too few lessons to learn from.
// simulation.py checks that the two describe and value positions alike.

#include "cards.h"
#include "layouts.h"
#include "round.h"
#include "reading.h"
#include "stakes.h"
#include "plans.h"
#include "prospects.h"
#include "position.h"
#include "players.h"

enum { MOVES_COMPARED = 3 };

static const double CURIOSITY =
    3; // A discard that looks so many points worse is tried e times less.
static const double WILD_SHARE = 0.04, CLOSE_CALL = 3, CLOSE_CALL_SHARE = 0.3;

typedef struct {
    float used, goes_on, worth, row[WIDTH], next[WIDTH];
} Trial;
typedef struct {
    Trial trials[MOVES_COMPARED];
} Lesson;
typedef struct {
    Lesson *lessons;
    int count, room;
} Notebook;

static void note(Trial *trial, const float *row, const Option *outcome) {
    *trial = (Trial){true, !outcome->close.legal, outcome->value};
    memcpy(trial->row, row, sizeof trial->row);
    if (trial->goes_on) memcpy(trial->next, outcome->row, sizeof trial->next);
}

// Where the seat stands after its next turn, or how the round ended before it.
static void try_discard(const Game *game, Round round, const Option *option, Trial *trial) {
    const int seat = round.turn;
    discard(game->table, &round, option->card);
    while (!round.over && round.turn != seat)
        play_turn(game, &round);
    Option outcome = round.over ? (Option){.close.legal = true,
                                           .value = worth_of_ending(&game->stakes[seat], &round)}
                                : expert_turn(game, &round);
    note(trial, option->row, &outcome);
}

static void compare_discards(const Game *game, const Round *drawn, Options options,
                             double curiosity, Lesson *lesson, uint64_t *chance) {
    options.count -= options.each[options.count - 1].close.legal;
    for (int tried = 0; tried < MOVES_COMPARED && options.count; tried++) {
        const Option *picked = best_of(&options);
        double total = 0, top = picked->value;
        for (const Option *each = options.each; tried && each < options.each + options.count;
             each++) {
            double weight = exp((each->value - top) / curiosity);
            if (next_chance(chance) * (total += weight) < weight) picked = each;
        }
        try_discard(game, *drawn, picked, &lesson->trials[tried]);
        options.each[picked - options.each] = options.each[options.count - 1];
        options.count--;
    }
}

static void practise_turn(const Game *game, Round *round, Notebook *notebook, uint64_t *chance) {
    Option stock;
    float gain = gain_of_taking(game, round, &stock);
    if (!worth_taking(game->table->deck, top_of(round), round->hands[round->turn]))
        gain = -INFINITY;
    Round other = *round;
    draw(round, gain > 0), draw(&other, gain <= 0);
    Position position;
    Options options;
    think(game, round, &position, &options);
    const Option ending = *best_of(&options);
    if (gain < 2 * CLOSE_CALL) {
        Option outcome = gain > 0 ? expert_ending(game, &other) : ending;
        note(notebook->lessons[notebook->count++].trials, stock.row, &outcome);
    }
    if (gain <= 0 && gain > -CLOSE_CALL && next_chance(chance) < CLOSE_CALL_SHARE) {
        Option taken = expert_ending(game, &other);
        if (!taken.close.legal)
            try_discard(game, other, &taken, notebook->lessons[notebook->count++].trials);
    }
    bool wild = next_chance(chance) < WILD_SHARE;
    if (wild) weigh_endings(&position, position.held, &options);
    compare_discards(game, round, options, wild ? INFINITY : CURIOSITY,
                     &notebook->lessons[notebook->count++], chance);
    end_turn(game->table, round, &ending);
}

static Game game_at(const Table *table) {
    Game game = {table};
    for (int seat = 0; seat < table->seats; seat++)
        if (table->levels[seat] == EXPERT) game.stakes[seat] = stakes_for(table, seat);
    return game;
}

// The experts among the first `pupils` seats take notes. Returns the seat with a Chinchón, or -1.
int play_round(const Table *table, const uint8_t *places, uint64_t seed, int pupils,
               Notebook *notebook, int *points) {
    Game game = game_at(table);
    Round round = dealt(table, places, ~seed);
    while (!round.over) {
        bool pupil = round.turn < pupils && table->levels[round.turn] == EXPERT;
        if (pupil && notebook->count + 3 <= notebook->room)
            practise_turn(&game, &round, notebook, &seed);
        else
            play_turn(&game, &round);
    }
    memcpy(points, round.points, sizeof round.points);
    return round.chinchon_by;
}

// For the check against Python: the rows and values of the eight cards, after the moves.
// A move is two numbers: 0 for the stock, 1 for the pile or 2 for a discard, and the card's place.
void describe_after(const Table *table, const uint8_t *places, const uint8_t *moves, int count,
                    float *rows) {
    Game game = game_at(table);
    Round round = dealt(table, places, 0);
    for (const uint8_t *move = moves; move < moves + 2 * count; move += 2) {
        CardSet *hand = &round.hands[round.turn], before = *hand, card = 1ull << move[1];
        if (*move == 2)
            discard(table, &round, card);
        else
            draw(&round, *move), *hand = before | card;
    }
    Position position;
    size_up(table, &game.stakes[round.turn], &round, &position);
    EACH (card, position.prospects.hand) {
        describe(&position, card, rows);
        rows[WIDTH] = value_of(&position, rows);
        rows += WIDTH + 1;
    }
}
