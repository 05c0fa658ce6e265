/* The public calls that play numbered files as keyframes. A step counts files from the start time,
 * and goes on counting when they repeat. */
#include "io/structs.h"
#include "io/volume/numbered_files.h"
#include "io/volume/read_ahead.h"
#include "io/volume/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Keyframes ahead of the clock. The volume then still keeps the one behind it. */
enum { STEPS_AHEAD = CUMULUS_KEPT_KEYFRAMES - 2 };

struct cumulus_sequence {
    const cumulus_context *context;
    cumulus_volume *volume;
    cumulus_sequence_desc desc;
    cumulus_grid_file_desc file_desc;
    char *grid; /* which file_desc points to */
    cml_io_string paths;
    size_t count;
    /* The volume has what could be read of the steps from `oldest` to `newest`: none at first. */
    int64_t oldest, newest;
    cml_io_reading *reading;
    int64_t read_step;
    cumulus_grid_file *spent; /* the last one read, until the next reading frees it */
};

static const cml_growable DESC = CML_IO_STRUCT(cumulus_sequence_desc, local_from_file);
static const cml_growable FILE_DESC = CML_IO_STRUCT(cumulus_grid_file_desc, padding);

void cumulus_sequence_desc_init(cumulus_sequence_desc *desc, size_t size) {
    const cumulus_sequence_desc defaults = {
        .struct_size = sizeof defaults,
        .repeats = 1,
        .frame_rate = 24.0,
        .local_from_file = {[0] = 1.0, [5] = 1.0, [10] = 1.0, [15] = 1.0}};
    cml_growable_init(&(cml_growable){.defaults = &defaults, .size = sizeof defaults}, desc, size);
}

static bool is_affine(const double matrix[16]) {
    bool is_so = true;
    for (int i = 0; i < 16; i++) {
        is_so = is_so && (i % 4 == 3 ? fabs(matrix[i] - (i == 15)) < 1e-6 : isfinite(matrix[i]));
    }
    return is_so;
}

static cumulus_result check_desc(cml_io_location call, const cumulus_sequence_desc *desc) {
    const char *fault = NULL;
    if (desc->repeats > 1) {
        fault = "repeats must be 0 or 1";
    } else if (!(desc->frame_rate >= 1e-3 && desc->frame_rate <= 1e3)) {
        fault = "frame_rate must be from 0.001 to 1000";
    } else if (!is_affine(desc->local_from_file)) {
        fault = "local_from_file must be finite, and its last row 0 0 0 1";
    } else if (!(fabs(desc->start_time) <= 1e12)) {
        fault = "start_time must be from -1e12 to 1e12";
    }
    return fault ? CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT, "cumulus_sequence_desc.%s",
                               fault)
                 : CUMULUS_OK;
}

static cumulus_result list_files(cml_io_location where, cumulus_sequence *sequence) {
    cumulus_grid_file_desc *desc = &sequence->file_desc;
    if (cml_io_grid_format_of(where.path) == CML_IO_SLICES && !desc->columns && !desc->rows) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "numbered images are the slices of one volume; to play them as sheets, "
                           "give their columns and rows");
    }
    CML_IO_TRY(cml_io_find_numbered_files(where, &sequence->paths, &sequence->count));
    if (sequence->count == 0) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "there are no numbered files of such a name");
    }
    if (desc->grid) {
        desc->grid = sequence->grid = cml_io_strdup(desc->grid);
        return desc->grid ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_sequence_create(const cumulus_context *context, cumulus_volume *volume,
                                       const char *path, const cumulus_grid_file_desc *file_desc,
                                       const cumulus_sequence_desc *desc,
                                       cumulus_sequence **sequence, cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, context);
    CML_IO_REQUIRE_HANDLE(call, volume);
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_REQUIRE_ARGUMENT(call, sequence);
    cumulus_sequence known = {
        .context = context, .volume = volume, .oldest = INT64_MAX, .newest = -1};
    cumulus_sequence_desc_init(&known.desc, sizeof known.desc);
    cumulus_grid_file_desc_init(&known.file_desc, sizeof known.file_desc);
    CML_IO_TRY(desc ? CML_IO_READ_STRUCT(call, &DESC, desc, &known.desc) : CUMULUS_OK);
    CML_IO_TRY(file_desc ? CML_IO_READ_STRUCT(call, &FILE_DESC, file_desc, &known.file_desc)
                         : CUMULUS_OK);
    CML_IO_TRY(check_desc(call, &known.desc));
    cumulus_sequence *opened = malloc(sizeof *opened);
    if (!opened) {
        return CML_IO_FAIL_MEMORY(call);
    }
    *opened = known;
    const cumulus_result result = list_files((cml_io_location){path, 0, error}, opened);
    if (result != CUMULUS_OK) {
        cumulus_sequence_destroy(opened);
        return result;
    }
    *sequence = opened;
    return CUMULUS_OK;
}

static const char *path_of(const cumulus_sequence *sequence, int64_t step) {
    const char *path = sequence->paths.text;
    for (size_t before = (size_t)(step % (int64_t)sequence->count); before > 0; before--) {
        path += strlen(path) + 1;
    }
    return path;
}

static cumulus_result add_keyframe(cml_io_location where, const cumulus_sequence *sequence,
                                   const cumulus_grid_file *file, int64_t step) {
    const cumulus_sequence_desc *desc = &sequence->desc;
    cumulus_grid own;
    cumulus_grid_init(&own, sizeof own);
    cumulus_grid_file_get(file, &own, NULL);
    cumulus_grid grid = own;
    for (size_t i = 0; i < 16; i++) {
        grid.local_from_grid[i] = 0.0;
        for (size_t term = 0; term < 4; term++) {
            grid.local_from_grid[i] +=
                desc->local_from_file[4 * term + i % 4] * own.local_from_grid[i - i % 4 + term];
        }
    }
    const cumulus_result result = cumulus_volume_add_keyframe(
        sequence->volume, &grid, desc->start_time + (double)step / desc->frame_rate);
    return result == CUMULUS_OK
               ? result
               : CML_IO_FAIL(where, result, "%s", cumulus_context_error(sequence->context));
}

/* The step that is wanted next, when the clock is at `now`. */
static int64_t next_step(const cumulus_sequence *sequence, int64_t now) {
    return now < sequence->oldest || now > sequence->newest ? now : sequence->newest + 1;
}

static cumulus_result finish_reading(cumulus_sequence *sequence, int64_t now,
                                     cumulus_io_error *error) {
    const int64_t step = sequence->read_step;
    /* After a jump back, what was read ahead is of no use. But a clock that runs backward is always
     * behind what has just been read for it. */
    const bool is_wanted = step <= next_step(sequence, now) || step < sequence->oldest;
    cumulus_result result =
        cml_io_reading_finish(sequence->reading, &sequence->spent, is_wanted ? error : NULL);
    sequence->reading = NULL;
    if (is_wanted) {
        if (result == CUMULUS_OK) {
            result = add_keyframe((cml_io_location){path_of(sequence, step), 0, error}, sequence,
                                  sequence->spent, step);
        }
        const int64_t least_kept = step - (CUMULUS_KEPT_KEYFRAMES - 1);
        if (step != sequence->newest + 1 || step < sequence->oldest) {
            sequence->oldest = step;
        } else if (sequence->oldest < least_kept) {
            sequence->oldest = least_kept;
        }
        sequence->newest = step;
    }
    return is_wanted ? result : CUMULUS_OK;
}

cumulus_result cumulus_sequence_update(cumulus_sequence *sequence, double time, uint32_t waits,
                                       cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, sequence);
    if (!(fabs(time) <= 1e12) || waits > 1) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT, "%s",
                           waits > 1 ? "waits must be 0 or 1" : "time must be from -1e12 to 1e12");
    }
    const cumulus_sequence_desc *desc = &sequence->desc;
    const int64_t last = desc->repeats ? INT64_MAX : (int64_t)sequence->count - 1;
    const int64_t now =
        (int64_t)fmin(fmax((time - desc->start_time) * desc->frame_rate, 0.0), (double)last);
    const bool may_wait = waits || sequence->newest < 0;
    for (;;) {
        const int64_t step = next_step(sequence, now);
        if (!sequence->reading) {
            if (step > last) {
                cumulus_grid_file_destroy(sequence->spent);
                sequence->spent = NULL;
            }
            if (step > now + STEPS_AHEAD || step > last) {
                return CUMULUS_OK;
            }
            CML_IO_TRY(cml_io_reading_start((cml_io_location){path_of(sequence, step), 0, error},
                                            &sequence->file_desc, sequence->spent,
                                            &sequence->reading));
            sequence->spent = NULL;
            sequence->read_step = step;
        }
        const bool is_needed = step <= now + 1 && step <= last;
        if (!(may_wait && is_needed) && !cml_io_reading_is_done(sequence->reading)) {
            return CUMULUS_OK;
        }
        CML_IO_TRY(finish_reading(sequence, now, error));
    }
}

void cumulus_sequence_destroy(cumulus_sequence *sequence) {
    if (!sequence) {
        return;
    }
    if (sequence->reading) {
        (void)cml_io_reading_finish(sequence->reading, &sequence->spent, NULL);
    }
    cumulus_grid_file_destroy(sequence->spent);
    free(sequence->paths.text);
    free(sequence->grid);
    free(sequence);
}
