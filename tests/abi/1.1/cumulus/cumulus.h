/* libcumulus draws volumetric clouds into a host's own OpenGL context and framebuffer.
 *
 * What the host owes us, on every call marked "GL":
 *   - The OpenGL context (4.3 or later, core or compatibility) that was current for
 *     cumulus_context_create is current on the calling thread.
 *   - No conditional render, transform feedback or occlusion query is active. Nor is any other mode
 *     that diverts GL's commands, such as selection or the compiling of a display list.
 *   - NV_clip_space_w_scaling and NV_uniform_buffer_unified_memory, which cannot be queried, are
 *     off.
 *
 * What we owe the host:
 *   - Calls work whatever other GL state they find, and leave all of it as they found it. (But
 *     GL cannot restore a current program whose latest link failed; no program is current then.)
 *   - We never call glGetError, replace the debug callback or change a texture of the host's
 *     that a frame has not given us to write.
 *   - cumulus_render and queries do not wait for the GPU, unless a pass is told to count its work
 *     or to trace paths.
 *   - A call that fails changes nothing, and cumulus_context_error says why. (But a frame that runs
 *     out of memory may have brought the clouds to its time.)
 *   - We never abort, print, open a file or keep global state.
 *
 * Threads: a context and everything made from it belong to one thread at a time, for every call
 * that takes one of them, const or not. Only calls marked "GL" need the GL context to be current
 * there. Separate contexts are independent. Calls that take no handle may be made on any thread.
 *
 * Units: metres, seconds and radians. Only places in the host's world are in the host's unit and
 * relative to its origin: positions, a frame's view and projection, and a transform's translation.
 * Vectors use the host's axes. Matrices are column-major, as in OpenGL: the translation is in
 * elements 12 to 14, and no element of an affine one is beyond 1e15. Light in textures is
 * multiplied by the frame's exposure; light in structs is not.
 *
 * Structs: fill each with cumulus_NAME_init(&x, sizeof x), then change the fields you care about.
 * One that a call fills needs that too. They only ever grow at the end, so a program keeps working
 * with later releases. We copy what we need and keep no pointer to them. Flags are 0 or 1. A value
 * outside its range, or NaN, is refused and never clamped. */
#ifndef CUMULUS_H
#define CUMULUS_H

#include "almanac.h"
#include "atmosphere.h"
#include "base.h"
#include "billboard.h"
#include "context.h"
#include "disturber.h"
#include "globe.h"
#include "light.h"
#include "loading.h"
#include "mesh.h"
#include "outputs.h"
#include "pass.h"
#include "query.h"
#include "ripple.h"
#include "storm.h"
#include "terrain.h"
#include "volume.h"
#include "weather.h"

#endif
