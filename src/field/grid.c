#include "field/grid.h"

#include "core/check.h"
#include "field/sparsity.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Far above any real interleaving, and low enough that no offset into a grid overflows 64 bits.
enum { MAX_STRIDE = 65536 };

// A density grid is stored relative to its peak, which a few outliers must not set. The densest
// cell in every CELLS_PER_OUTLIER is an outlier if it exceeds the rest by OUTLIER_FACTOR.
enum { CELLS_PER_OUTLIER = 500 };
static const float OUTLIER_FACTOR = 4.0F;
// The largest stored value, which fits the atlas's 16-bit floats.
static const float MOST_STORED = 60000.0F;
// A GPU would flush the reciprocal of a much greater peak to zero.
static const float MOST_PEAK = 1e36F;

// Over this many cubic periods, the mean of the detail noise changes a cloud's mass by about 3%.
static const double AVERAGING_PERIODS = 0.25;

// Keyframes come during play, so the densities of a larger one are only sampled, with a prime
// spacing.
enum { MOST_MEASURED_CELLS = 1 << 18, SAMPLE_SPACING = 61 };

// A histogram of a grid's positive values, with a bin for each exponent of a float.
enum { OCTAVES = 256 };
typedef struct octave {
    size_t count;
    double sum;
    float greatest;
} octave;

typedef struct grid_source {
    cumulus_grid grid; // with its stride filled in
    cml_content content;
    float greatest[CML_GRID_CHANNELS];
    size_t spacing; // of the cells that the histogram counts
    octave octaves[OCTAVES];
    void *slice; // room for one slice of the slot in floats, or one batch of a raw grid
} grid_source;

// Consecutive cells of one channel.
typedef struct cell_range {
    int channel;
    size_t first, count;
    const void *values; // of the first
} cell_range;

static const char *const CHANNEL_NAMES[CML_GRID_CHANNELS] = {"values", "detail_type",
                                                             "density_scale"};

static cell_range whole_channel(const cumulus_grid *grid, int channel) {
    const void *values =
        (const void *const[]){grid->values, grid->detail_type, grid->density_scale}[channel];
    const size_t count = (size_t)grid->cells[0] * grid->cells[1] * grid->cells[2];
    return (cell_range){channel, 0, values ? count : 0, values};
}

static size_t value_size(const cumulus_grid *grid) {
    return grid->format == CUMULUS_FORMAT_UNORM8 ? 1 : sizeof(float);
}

static float value_at(const cumulus_grid *grid, const void *channel, size_t index) {
    const unsigned char *bytes = (const unsigned char *)channel + index * grid->stride;
    if (grid->format == CUMULUS_FORMAT_UNORM8) {
        return (float)*bytes / 255.0F;
    }
    float value = 0.0F;
    memcpy(&value, bytes, sizeof value);
    return value;
}

// Whole runs of packed values take the quick loops below, which compilers vectorise.
enum { RUN = 16 };

static size_t packed_runs(const cumulus_grid *grid, size_t count) {
    return grid->stride == value_size(grid) ? count / RUN : 0;
}

static float greatest_of_bytes(const unsigned char *values, size_t runs) {
    unsigned char greatest = 0;
    for (size_t i = 0; i < runs * RUN; i++) {
        greatest = values[i] > greatest ? values[i] : greatest;
    }
    return (float)greatest / 255.0F;
}

// NaN if any is NaN or negative.
static float greatest_of_floats(const unsigned char *values, size_t runs) {
    float greatest[RUN] = {0};
    int32_t faults[RUN] = {0};
    for (size_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < RUN; i++) {
            float value = 0.0F;
            memcpy(&value, values + (run * RUN + i) * sizeof value, sizeof value);
            greatest[i] = greatest[i] > value ? greatest[i] : value;
            faults[i] |= value >= 0.0F ? 0 : -1;
        }
    }
    for (int i = 1; i < RUN; i++) {
        greatest[0] = fmaxf(greatest[0], greatest[i]);
        faults[0] |= faults[i];
    }
    return faults[0] ? NAN : greatest[0];
}

static void read_row(const cumulus_grid *grid, size_t first, size_t count, float peak, float *row) {
    const size_t runs = grid->format == CUMULUS_FORMAT_FLOAT32 ? packed_runs(grid, count) : 0;
    for (size_t run = 0; run < runs; run++) {
        float values[RUN];
        memcpy(values, (const char *)grid->values + (first + run * RUN) * sizeof(float),
               sizeof values);
        for (size_t i = 0; i < RUN; i++) {
            row[run * RUN + i] = values[i] / peak;
        }
    }
    for (size_t x = runs * RUN; x < count; x++) {
        row[x] = value_at(grid, grid->values, first + x) / peak;
    }
}

static size_t index_of(const cumulus_grid *grid, size_t x, size_t y, size_t z) {
    return (z * grid->cells[1] + y) * grid->cells[0] + x;
}

static cumulus_result check_layout(cml_hooks *hooks, const cumulus_grid *grid) {
    const double cells[3] = {grid->cells[0], grid->cells[1], grid->cells[2]};
    CML_TRY(cml_check_choice(hooks, "cumulus_grid.kind", grid->kind, CUMULUS_GRID_NUBIS));
    CML_TRY(cml_check_choice(hooks, "cumulus_grid.format", grid->format, CUMULUS_FORMAT_UNORM8));
    CML_TRY(cml_check_cells(hooks, "cumulus_grid.cells", cells));
    CML_TRY(cml_check_doubles(hooks, "cumulus_grid.cells", cells, 3, 1, CUMULUS_MAX_CELLS_SIDE));
    CML_TRY(cml_check_range(hooks, "cumulus_grid.cell_size", grid->cell_size, 1e-6, 1e6));
    CML_TRY(cml_check_affine(hooks, "cumulus_grid.local_from_grid", grid->local_from_grid));
    if (grid->stride != 0) {
        CML_TRY(cml_check_range(hooks, "cumulus_grid.stride", (double)grid->stride,
                                (double)value_size(grid), MAX_STRIDE));
    }
    if (!grid->values) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "cumulus_grid.values is NULL");
    }
    if (grid->kind == CUMULUS_GRID_DENSITY && (grid->detail_type || grid->density_scale)) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_grid.%s is given, but kind is not CUMULUS_GRID_NUBIS",
                        grid->detail_type ? "detail_type" : "density_scale");
    }
    return CUMULUS_OK;
}

// Refuses a value that is out of bounds, and raises `greatest` to the largest in the range.
static cumulus_result check_cells(cml_hooks *hooks, const cumulus_grid *grid, cell_range range,
                                  float *greatest) {
    const bool is_nubis = grid->kind == CUMULUS_GRID_NUBIS;
    const float most = is_nubis ? 1.0F : FLT_MAX;
    const size_t runs = packed_runs(grid, range.count);
    const float of_runs = grid->format == CUMULUS_FORMAT_UNORM8
                              ? greatest_of_bytes(range.values, runs)
                              : greatest_of_floats(range.values, runs);
    *greatest = fmaxf(*greatest, of_runs);
    for (size_t i = of_runs <= most ? runs * RUN : 0; i < range.count; i++) {
        const float value = value_at(grid, range.values, i);
        *greatest = value > *greatest ? value : *greatest;
        if (!(value >= 0.0F && value <= most)) {
            const size_t cell = range.first + i;
            const size_t row = cell / grid->cells[0];
            return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                            "cumulus_grid.%s has %.*g%s at cell (%u, %u, %u); it must be %s",
                            CHANNEL_NAMES[range.channel], cml_digits_to_tell_apart(value, most),
                            value, isnan(value) ? " (NaN)" : "", (unsigned)(cell % grid->cells[0]),
                            (unsigned)(row % grid->cells[1]), (unsigned)(row / grid->cells[1]),
                            is_nubis ? "from 0 to 1" : "finite and not negative");
        }
    }
    return CUMULUS_OK;
}

// It counts one cell of the grid in every `spacing`.
static void fill_histogram(const cumulus_grid *grid, cell_range range, size_t spacing,
                           octave octaves[OCTAVES]) {
    for (size_t i = (spacing - range.first % spacing) % spacing; i < range.count; i += spacing) {
        const float value = value_at(grid, range.values, i);
        if (value > 0.0F) {
            uint32_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            octave *bin = &octaves[bits >> (FLT_MANT_DIG - 1)];
            bin->count++;
            bin->sum += value;
            bin->greatest = value > bin->greatest ? value : bin->greatest;
        }
    }
}

// Checks the range, and adds it to the measurements. `layout` is the source's grid, or one with the
// stride of a copy.
static cumulus_result read_range(cml_hooks *hooks, grid_source *source, const cumulus_grid *layout,
                                 cell_range range) {
    CML_TRY(check_cells(hooks, layout, range, &source->greatest[range.channel]));
    if (!source->content.is_nubis) {
        fill_histogram(layout, range, source->spacing, source->octaves);
    }
    return CUMULUS_OK;
}

// Once all is read, finds a density grid's `peak_density`, which leaves out its outliers, and its
// `filled_cells`.
static void measure_densities(grid_source *source) {
    cml_content *content = &source->content;
    if (content->is_nubis) {
        return;
    }
    const octave *octaves = source->octaves;
    size_t count = 0;
    const float peak = fmaxf(source->greatest[CML_GRID_VALUES], FLT_MIN);
    for (int i = 0; i < OCTAVES; i++) {
        count += octaves[i].count;
    }
    float usual_peak = FLT_MIN;
    size_t below = 0;
    double sum = 0.0;
    double sum_of_squares = 0.0;
    for (const octave *bin = octaves; below < count - count / CELLS_PER_OUTLIER; bin++) {
        below += bin->count;
        usual_peak = fmaxf(usual_peak, bin->greatest);
        sum += bin->sum;
        sum_of_squares += bin->count > 0 ? bin->sum * bin->sum / (double)bin->count : 0.0;
    }
    content->peak_density = count > 0 && peak / OUTLIER_FACTOR > usual_peak
                                ? fmaxf(usual_peak, peak / MOST_STORED)
                                : peak;
    content->peak_density = fminf(content->peak_density, MOST_PEAK);
    content->outlier_excess = peak / content->peak_density - 1.0F;
    content->filled_cells = count > 0 ? (double)source->spacing * sum * sum / sum_of_squares : 0.0;
}

float cml_grid_detail_share(const cumulus_volume *volume) {
    if (volume->content.is_nubis) {
        return 1.0F;
    }
    const cml_vector periods = cml_volume_noise_per_cell(volume);
    const double spanned =
        volume->content.filled_cells * periods.at[0] * periods.at[1] * periods.at[2];
    return (float)fmin(sqrt(spanned / AVERAGING_PERIODS), 1.0);
}

static cumulus_result find_cloud(cml_hooks *hooks, const cumulus_grid *grid, cml_content *content) {
    cml_occupancy occupancy;
    CML_TRY(cml_occupancy_create(hooks, grid->cells, &occupancy));
    size_t index = 0;
    for (int z = 0; z < (int)grid->cells[2]; z++) {
        for (int y = 0; y < (int)grid->cells[1]; y++) {
            unsigned char *row =
                cml_occupancy_row(&occupancy, y / SLOT_ALIGNMENT, z / SLOT_ALIGNMENT);
            for (size_t x = 0; x < grid->cells[0]; x++, index++) {
                unsigned char *block = &row[x / SLOT_ALIGNMENT];
                *block = *block || value_at(grid, grid->values, index) > 0.0F;
            }
        }
    }
    cml_occupancy_crop(&occupancy, content);
    const cumulus_result result = cml_sparsity_find_parts(hooks, &occupancy, content);
    cml_occupancy_destroy(hooks, &occupancy);
    return result;
}

static void write_profile(const grid_source *source, cml_gl *gl, const cml_texture *atlas,
                          const cml_slot *slot) {
    const cumulus_grid *grid = &source->grid;
    const uint32_t *cells = source->content.cells;
    const int *corner = source->content.cropped_before;
    const size_t width = (size_t)slot->size[0];
    float *slice = source->slice;
    for (int slot_z = 0; slot_z < slot->size[2]; slot_z++) {
        memset(slice, 0, width * (size_t)slot->size[1] * sizeof *slice);
        const int z = slot_z - SLOT_MARGIN;
        for (size_t y = 0; z >= 0 && z < (int)cells[2] && y < cells[1]; y++) {
            float *row = slice + (y + SLOT_MARGIN) * width + SLOT_MARGIN;
            const size_t first = index_of(grid, (size_t)corner[0], (size_t)corner[1] + y,
                                          (size_t)corner[2] + (size_t)z);
            read_row(grid, first, cells[0], source->content.peak_density, row);
        }
        const int origin[3] = {0, 0, slot_z};
        cml_texture_write_slice(gl, atlas, origin, slot->size[0], slot->size[1], slice);
    }
}

static size_t nearest_cell(const cumulus_grid *grid, int axis, int slot_cell) {
    const int cell = slot_cell < SLOT_MARGIN ? 0 : slot_cell - SLOT_MARGIN;
    return cell < (int)grid->cells[axis] ? (size_t)cell : grid->cells[axis] - 1;
}

// Downsamples 2x2x2 cells, weighted toward those with cloud: the others often hold junk.
static unsigned char halved(const cumulus_grid *grid, const void *channel, const int first[3]) {
    if (!channel) {
        return 255;
    }
    float sum = 0.0F;
    float total = 0.0F;
    for (int i = 0; i < 8; i++) {
        const size_t index = index_of(grid, nearest_cell(grid, 0, first[0] + (i & 1)),
                                      nearest_cell(grid, 1, first[1] + (i >> 1 & 1)),
                                      nearest_cell(grid, 2, first[2] + (i >> 2)));
        const float weight = value_at(grid, grid->values, index) > 0.0F ? 1.0F : 1e-3F;
        sum += weight * value_at(grid, channel, index);
        total += weight;
    }
    return (unsigned char)lroundf(255.0F * sum / total);
}

static void write_traits(const grid_source *source, cml_gl *gl, const cml_texture *atlas,
                         const cml_slot *slot) {
    const cumulus_grid *grid = &source->grid;
    const int *corner = source->content.cropped_before;
    for (int z = 0; z < slot->size[2] / 2; z++) {
        unsigned char *texel = source->slice;
        // Without these channels, every slice is like the first.
        const bool is_new = z == 0 || grid->detail_type || grid->density_scale;
        for (int y = 0; is_new && y < slot->size[1] / 2; y++) {
            for (int x = 0; x < slot->size[0] / 2; x++, texel += 4) {
                const int first[3] = {corner[0] + 2 * x, corner[1] + 2 * y, corner[2] + 2 * z};
                texel[0] = halved(grid, grid->detail_type, first);
                texel[1] = halved(grid, grid->density_scale, first);
                texel[3] = 0;
            }
        }
        const int origin[3] = {0, 0, z};
        cml_texture_write_slice(gl, atlas, origin, slot->size[0] / 2, slot->size[1] / 2,
                                source->slice);
    }
}

static cumulus_result upload(grid_source *source, cml_gl *gl, cml_atlas *staging) {
    const cml_slot slot = cml_slot_for(source->content.cells);
    const size_t slice_bytes = (size_t)slot.size[0] * (size_t)slot.size[1] * sizeof(float);
    source->slice = cml_allocate(gl->hooks, slice_bytes, "a slice of a grid");
    if (!source->slice) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    const cumulus_result result = cml_atlas_create(
        gl, slot.size, source->content.is_nubis ? CML_BYTES : CML_HALF_FLOATS, staging);
    if (result == CUMULUS_OK) {
        write_profile(source, gl, &staging->textures[CML_ATLAS_PROFILE], &slot);
        write_traits(source, gl, &staging->textures[CML_ATLAS_TRAITS], &slot);
    }
    cml_release(gl->hooks, source->slice, slice_bytes);
    return result;
}

static cumulus_result open_grid(cml_hooks *hooks, const cml_space *space, const cumulus_grid *grid,
                                grid_source *source) {
    CML_TRY(check_layout(hooks, grid));
    *source = (grid_source){.grid = *grid, .spacing = 1};
    source->grid.stride = grid->stride ? grid->stride : value_size(grid);
    const cml_matrix placed =
        cml_matrix_product(space->world_from_axes, cml_affine_of(grid->local_from_grid));
    const double cell = grid->cell_size;
    source->content = (cml_content){
        .cells = {grid->cells[0], grid->cells[1], grid->cells[2]},
        .local_from_cells = cml_matrix_product(placed, cml_scaling(cell, cell, cell)),
        .peak_density = 1.0F,
        .is_nubis = grid->kind == CUMULUS_GRID_NUBIS,
    };
    return CUMULUS_OK;
}

static void pack_range(const cumulus_grid *grid, cell_range range, unsigned char *packed) {
    const unsigned char *value = range.values;
    const size_t stride = grid->stride;
    if (grid->format == CUMULUS_FORMAT_UNORM8) {
        for (size_t i = 0; i < range.count; i++) {
            packed[i] = value[i * stride];
        }
        return;
    }
    for (size_t i = 0; i < range.count; i++) {
        memcpy(packed + i * sizeof(float), value + i * stride, sizeof(float));
    }
}

// A batch at a time, so that the driver copies it from the cache that checking it has filled.
static cumulus_result stage_channel(grid_source *source, cml_gl *gl, int channel,
                                    cml_texture *texture) {
    const cumulus_grid *grid = &source->grid;
    const cell_range whole = whole_channel(grid, channel);
    cumulus_grid packed = *grid;
    packed.stride = value_size(grid);
    const size_t batch_cells = CML_RAW_BATCH_BYTES / packed.stride;
    CML_TRY(cml_raw_grid_provide(gl, grid->format, whole.count * packed.stride, texture));
    for (size_t first = 0; first < whole.count; first += batch_cells) {
        const size_t left = whole.count - first;
        cell_range range = {channel, first, left < batch_cells ? left : batch_cells,
                            (const char *)whole.values + first * grid->stride};
        if (source->slice) {
            pack_range(grid, range, source->slice);
            range.values = source->slice;
        }
        CML_TRY(read_range(gl->hooks, source, &packed, range));
        cml_raw_grid_write(gl, texture, first * packed.stride, range.values,
                           range.count * packed.stride);
    }
    return CUMULUS_OK;
}

// Whether OpenGL can read the host's memory as it is.
static bool is_packed_and_aligned(const cumulus_grid *grid) {
    const uintptr_t addresses =
        (uintptr_t)grid->values | (uintptr_t)grid->detail_type | (uintptr_t)grid->density_scale;
    return grid->stride == value_size(grid) && addresses % value_size(grid) == 0;
}

cumulus_result cml_grid_stage(cml_gl *gl, const cml_space *space, const cumulus_grid *grid,
                              cml_content *content, cml_raw_grid *raw) {
    grid_source source;
    CML_TRY(open_grid(gl->hooks, space, grid, &source));
    if (index_of(grid, 0, 0, grid->cells[2]) > MOST_MEASURED_CELLS) {
        source.spacing = SAMPLE_SPACING;
    }
    if (!is_packed_and_aligned(&source.grid)) {
        source.slice = cml_allocate(gl->hooks, CML_RAW_BATCH_BYTES, "a batch of a grid");
        if (!source.slice) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
    }
    cumulus_result result = CUMULUS_OK;
    for (int channel = 0; result == CUMULUS_OK && channel < CML_GRID_CHANNELS; channel++) {
        result = stage_channel(&source, gl, channel, &raw->channels[channel]);
    }
    if (source.slice) {
        cml_release(gl->hooks, source.slice, CML_RAW_BATCH_BYTES);
    }
    measure_densities(&source);
    *content = source.content;
    return result;
}

cumulus_result cml_grid_fill(cml_field *field, cml_gl *gl, const cml_space *space,
                             cumulus_volume *volume, const cumulus_grid *grid) {
    grid_source source;
    cml_atlas staging;
    CML_TRY(open_grid(gl->hooks, space, grid, &source));
    for (int channel = 0; channel < CML_GRID_CHANNELS; channel++) {
        CML_TRY(read_range(gl->hooks, &source, &source.grid, whole_channel(grid, channel)));
    }
    measure_densities(&source);
    CML_TRY(find_cloud(gl->hooks, &source.grid, &source.content));
    CML_TRY(upload(&source, gl, &staging));
    const cumulus_result result =
        cml_field_fill(field, gl, volume, &source.content, &staging, (const int[]){0, 0, 0});
    cml_atlas_destroy(&staging, gl);
    return result;
}
