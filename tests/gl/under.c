#include "under.h"

#include "support/runner.h"

int next_choice(int choice) {
    if (choice == NO_ITEM) {
        return FIRST_THIRD;
    }
    if (choice < FIRST_THIRD + THIRDS - 1) {
        return choice + 1;
    }
    for (int item = choice < 0 ? 0 : choice + 1; item < runner_repetitions(0, hostile_count());
         ++item) {
        if (hostile_applies(item)) {
            return item;
        }
    }
    return NO_ITEM;
}

int profile_count(void) {
    return runner_repetitions(1, 2);
}

const char *name_of(int choice) {
    if (choice < EVERY_ITEM) {
        return "a third of the hostile states (CUMULUS_TEST_ALL=1 also tries each alone)";
    }
    if (choice < 0) {
        return choice == NO_ITEM ? "the default state" : "every hostile state";
    }
    return hostile_name(choice);
}

void set_choice(int choice, bool on) {
    for (int item = 0; item < hostile_count(); ++item) {
        if (choice == item || choice == EVERY_ITEM || choice == FIRST_THIRD + item % THIRDS) {
            hostile_set(item, on);
        }
    }
}
