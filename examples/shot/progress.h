/* Reports progress on standard error: in one line that changes on a terminal, and
 * elsewhere in a new line for each whole percent. */
#ifndef SHOT_PROGRESS_H
#define SHOT_PROGRESS_H

typedef struct progress {
    int count;
    double start_ms;
    double first_done_ms;
} progress;

progress progress_start(int count);
/* Call it for each picture, or batch of paths, that is done, counting from 1. */
void progress_report(progress *meter, int done);

#endif
