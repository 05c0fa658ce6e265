/* What a random sequence has done so far, to be printed if it fails. */
#ifndef TESTS_ENDURANCE_CALL_LOG_H
#define TESTS_ENDURANCE_CALL_LOG_H

#include <stdbool.h>

/* With `is_unbuffered`, entries are printed at once instead, so that they outlive a crash. */
void call_log_start(bool is_unbuffered);
__attribute__((format(printf, 1, 2))) void call_log_add(const char *format, ...);
void call_log_print(void);

#endif
