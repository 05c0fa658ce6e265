/* The automaton's cells, bit for bit against the rules of docs/clouds.md on the CPU. The library's
 * textures are found by their labels; the envelope is an input of the rules, and is read from one.
 */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/meshes.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 18, HEIGHT = 11, DEPTH = 15, CELLS = WIDTH * HEIGHT * DEPTH };
enum { LIFE = 128, FADE = 16, MEMORY = 12, CERTAIN = 1 << 24 };

typedef struct cell {
    bool vapour, transition;
    bool cloud[MEMORY]; /* now, and in the steps before */
} cell;

typedef struct generation {
    cumulus_automaton desc;
    uint32_t key;
    int age;
    uint32_t envelope[CELLS];
    cell cells[CELLS];
} generation;

/* Of the textures with that label, the one that was made first is number 0. */
static const uint32_t *read_texture(const char *wanted, int number) {
    for (GLuint name = 1; name < 4096; ++name) {
        char label[128] = "";
        if (glIsTexture(name)) {
            glGetObjectLabel(GL_TEXTURE, name, sizeof label, NULL, label);
        }
        if (strstr(label, wanted) && number-- == 0) {
            uint32_t *words = scratch(2, sizeof(uint32_t[CELLS]));
            glBindTexture(GL_TEXTURE_3D, name);
            glGetTexImage(GL_TEXTURE_3D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, words);
            glBindTexture(GL_TEXTURE_3D, 0);
            return words;
        }
    }
    ck_abort_msg("no texture is labelled %s", wanted);
}

/* pcg3d, from Jarzynski and Olano, "Hash Functions for GPU Rendering" (2020). */
static void draw(const generation *life, int x, int y, int z, uint32_t draws[3]) {
    uint32_t v[3] = {x + 65536U * z, y + 65536U * life->age, life->key};
    for (int i = 0; i < 3; ++i) {
        v[i] = v[i] * 1664525U + 1013904223U;
    }
    for (int round = 0; round < 2; ++round) {
        v[0] += v[1] * v[2];
        v[1] += v[2] * v[0];
        v[2] += v[0] * v[1];
        for (int i = 0; i < 3; ++i) {
            draws[i] = v[i] >> 8;
            v[i] ^= v[i] >> 16;
        }
    }
}

static bool happens(uint32_t drawn, double probability) {
    return drawn < round(probability * CERTAIN);
}

static bool is_transitioning(const cell *cells, int x, int y, int z) {
    return x >= 0 && x < WIDTH && y >= 0 && z >= 0 && z < DEPTH &&
           cells[(z * HEIGHT + y) * WIDTH + x].transition;
}

static bool is_triggered(const cell *cells, int x, int y, int z) {
    static const int NEIGHBOURS[][3] = {{-2, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {2, 0, 0},  {0, 0, -2},
                                        {0, 0, -1}, {0, 0, 1},  {0, 0, 2}, {0, -1, 0}, {0, -2, 0}};
    bool triggered = false;
    for (int i = 0; i < COUNT(NEIGHBOURS); ++i) {
        const int *step = NEIGHBOURS[i];
        triggered = triggered || is_transitioning(cells, x + step[0], y + step[1], z + step[2]);
    }
    return triggered;
}

static cell next_cell(const generation *life, const cell *before, int index) {
    const int x = index % WIDTH;
    const int y = index / WIDTH % HEIGHT;
    const int z = index / (WIDTH * HEIGHT);
    const int opens = 255 - (int)(life->envelope[index] >> 8);
    const int closes = (int)(life->envelope[index] & 255);
    const bool is_inside = life->age >= opens && life->age < closes;
    uint32_t draws[3];
    draw(life, x, y, z, draws);
    if (life->age == 0) {
        return (cell){.vapour = closes > 0 && happens(draws[0], life->desc.initial_vapour)};
    }
    const cell was = before[index];
    cell now = was;
    if (is_inside && happens(draws[0], life->desc.vapour)) {
        now.vapour = true;
    }
    now.transition = is_inside && was.vapour &&
                     (is_triggered(before, x, y, z) || happens(draws[1], life->desc.transition));
    if (now.transition) {
        now.vapour = false;
    }
    memcpy(&now.cloud[1], was.cloud, sizeof was.cloud - sizeof *was.cloud);
    if (happens(draws[2], life->desc.evaporation + fmax(life->age - closes, 0.0) / FADE)) {
        now.cloud[0] = false;
    }
    if (was.transition) {
        now.cloud[0] = true;
    }
    return now;
}

static generation *grow(cumulus_automaton desc, int64_t number, int age, const uint32_t *envelope) {
    generation *life = scratch(1, sizeof *life);
    const uint32_t mixed = desc.seed * 0x9e3779b1U + (uint32_t)number * 0x85ebca6bU;
    life->desc = desc;
    life->key = (mixed ^ mixed >> 15) & 0x7fffffffU;
    memcpy(life->envelope, envelope + number % 2 * CELLS, sizeof life->envelope);
    cell *before = scratch(CELLS, sizeof *before);
    for (life->age = 0; life->age <= age; ++life->age) {
        memcpy(before, life->cells, sizeof life->cells);
        for (int index = 0; index < CELLS; ++index) {
            life->cells[index] = next_cell(life, before, index);
        }
    }
    return life;
}

static uint32_t bits_of(cell state) {
    uint32_t bits = (uint32_t)state.vapour | (uint32_t)state.transition << 1;
    for (int i = 0; i < MEMORY; ++i) {
        bits |= (uint32_t)state.cloud[i] << (2 + i);
    }
    return bits;
}

/* Returns how many cells are cloud. */
static int assert_follows_the_rules(cumulus_automaton desc, int64_t step) {
    const uint32_t *words = read_texture("automaton cells", (int)(step % 2));
    const uint32_t *envelope = read_texture("automaton envelope", 0);
    const int64_t newest = step / (LIFE / 2);
    int cloudy = 0;
    for (int64_t number = newest > 0 ? newest - 1 : 0; number <= newest; ++number) {
        const int age = (int)(step - number * (LIFE / 2));
        const generation *life = grow(desc, number, age, envelope);
        for (int index = 0; index < CELLS; ++index) {
            const uint32_t got = words[index] >> (16 * (number % 2)) & 0xffff;
            if (got != bits_of(life->cells[index]) || (age == LIFE - 1 && got >> 2)) {
                ck_abort_msg("at step %lld, cell %d is %#x and not %#x", (long long)step, index,
                             got, bits_of(life->cells[index]));
            }
            cloudy += life->cells[index].cloud[0];
        }
    }
    return cloudy;
}

/* Step by step, over a birth, far ahead and back again. Each ends a generation with no cloud left
 * in its memory. */
START_TEST(the_cells_follow_the_rules_bit_for_bit) {
    static const int64_t STEPS[] = {30, 31, 70, 127, 128, 1000000000037, 101};
    static const float CHANCES[][4] = {{0.7f, 0.05f, 0.005f, 0.01f}, {1, 0, 0.002f, 0}};
    host_open(headless_defaults());
    const cumulus_context_desc context_desc = world_desc();
    world_open(&context_desc);
    cumulus_automaton desc = small_automaton(7 + _i);
    memcpy(desc.size, (float[]){32 * WIDTH, 32 * HEIGHT, 32 * DEPTH}, sizeof desc.size);
    desc.coverage = 0.5f;
    desc.initial_vapour = CHANCES[_i][0];
    desc.vapour = CHANCES[_i][1];
    desc.transition = CHANCES[_i][2];
    desc.evaporation = CHANCES[_i][3];
    desc.start_time = -100.0;
    assert_ok(cumulus_volume_set_automaton(world_add_volume(NULL), &desc));
    view *camera = view_create(1, 1, CUMULUS_QUALITY_LOW);
    for (int i = 0; i < (_i ? 3 : COUNT(STEPS)); ++i) {
        camera->frame.time = desc.start_time + (double)STEPS[i] + 0.5;
        view_render(camera, 1);
        ck_assert_int_gt(assert_follows_the_rules(desc, STEPS[i]), 10);
    }
}
END_TEST

void add_automaton_rule_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "automaton rules");
    tcase_add_loop_test(group, the_cells_follow_the_rules_bit_for_bit, 0, 2);
}
