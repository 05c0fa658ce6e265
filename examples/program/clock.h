#ifndef EXAMPLE_CLOCK_H
#define EXAMPLE_CLOCK_H

/* Milliseconds on a clock that never jumps. */
double clock_ms(void);

#endif
