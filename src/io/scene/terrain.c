/* The [terrain] section. */
#include "io/image/image_reader.h"
#include "io/scene/objects.h"

#include <stdlib.h>

static cumulus_result set_heights(const cml_io_job *job, const cml_io_section *section,
                                  const cml_io_image *image) {
    const cml_io_terrain *given = &section->values.terrain;
    const size_t count = (size_t)image->width * image->height;
    float *altitudes = malloc(count * sizeof *altitudes);
    if (!altitudes) {
        return CML_IO_FAIL_MEMORY(job->where);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t red = i * CML_IO_CHANNEL_COUNT + CML_IO_RED;
        const double white = image->is_16_bit ? ((const uint16_t *)image->texels)[red] / 65535.0
                                              : ((const uint8_t *)image->texels)[red] / 255.0;
        altitudes[i] =
            (float)((1.0 - white) * given->altitude_range[0] + white * given->altitude_range[1]);
    }
    cumulus_terrain terrain = given->placement;
    terrain.width = image->width;
    terrain.height = image->height;
    terrain.altitudes = altitudes;
    const cumulus_result result = cumulus_context_set_terrain(job->context, &terrain);
    free(altitudes);
    return cml_io_forward_error(job, section, result);
}

cumulus_result cml_io_set_terrain(const cml_io_job *job, const cml_io_section *section) {
    cml_io_asset named;
    cml_io_image image;
    CML_IO_TRY(cml_io_begin_asset(job->where, section, "heights", &named));
    CML_IO_TRY(cml_io_end_asset(
        &named, cml_io_read_image((cml_io_location){named.path, 0, &named.cause},
                                  CUMULUS_MAX_TERRAIN_SIDE, CML_IO_FULL_DEPTH, &image)));
    const cumulus_result result = set_heights(job, section, &image);
    free(image.texels);
    return result;
}
