/* Messages to the user. */
#ifndef EXAMPLE_COMPLAIN_H
#define EXAMPLE_COMPLAIN_H

#include <err.h>
#include <stdbool.h>

/* The exit status for a bad command line. */
enum { EXIT_USAGE = 2 };

/* Prints a line to standard error after the program's name. It is false, for `return`. */
#define COMPLAIN(...) (warnx(__VA_ARGS__), false)

#endif
