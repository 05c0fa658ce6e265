/* Keeps an atmosphere's tables in the user's cache folder, since they take seconds in software. */
#ifndef EXAMPLES_TABLE_CACHE_H
#define EXAMPLES_TABLE_CACHE_H

#include <cumulus/atmosphere.h>

/* Imports the tables from $XDG_CACHE_HOME/cumulus or ~/.cache/cumulus, or else builds them and
 * leaves them there. A cache that is missing, damaged or read-only only costs the time. */
cumulus_result table_cache_provide(cumulus_atmosphere *atmosphere);

#endif
