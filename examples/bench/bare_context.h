/* A library context with the default settings, for the benchmarks that load no scene. */
#ifndef BENCH_BARE_CONTEXT_H
#define BENCH_BARE_CONTEXT_H

#include <cumulus/context.h>
#include <stdbool.h>

/* A GL context must be current. Complains when it fails. */
bool bare_context_create(cumulus_context **context);

#endif
