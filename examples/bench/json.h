/* JSON values on standard output. The program never leaves the C locale. */
#ifndef BENCH_JSON_H
#define BENCH_JSON_H

/* Any bytes: those that are not UTF-8 become U+FFFD. */
void json_print_string(const char *text);

/* An infinity or a NaN becomes null. */
void json_print_number(double value);

#endif
