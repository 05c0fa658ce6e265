/* Finds where in a scene the violent flight goes through cloud. */
#ifndef BENCH_COURSE_H
#define BENCH_COURSE_H

#include "flight.h"

/* Sets the flight's start, and gives the share of its length that lies in cloud. The course is
 * level, has the heading of the scene's camera, and is centred on the scene's target, or with
 * weather, on the lowest layer above or below that. If it is then nearly all in clear air or all in
 * cloud, the nearest parallel course that is neither takes its place. Complains when it fails. */
bool course_find(flight *route, double *share_in_cloud);

#endif
