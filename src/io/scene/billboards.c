/* The [billboards] and [billboard] sections. */
#include "io/image/image_reader.h"
#include "io/scene/objects.h"
#include "io/text.h"

#include <stdlib.h>

/* The [billboards] that a [billboard] names, or else the first. */
static const cml_io_section *set_of(const cml_io_document *document, const cml_io_section *placed) {
    return cml_io_document_find(document, CML_IO_BILLBOARDS, placed->values.billboard.set);
}

/* The caller frees the texels whatever the result. */
static cumulus_result read_atlas(const cml_io_job *job, const cml_io_section *set, const char *key,
                                 cml_io_image *image) {
    cml_io_asset named;
    CML_IO_TRY(cml_io_begin_asset(job->where, set, key, &named));
    const cml_io_location file = {named.path, 0, &named.cause};
    const cumulus_result result =
        cml_io_read_image(file, CUMULUS_MAX_ATLAS_SIDE, CML_IO_EIGHT_BITS, image);
    return cml_io_end_asset(
        &named, result == CUMULUS_OK ? cml_io_require_channel(file, image, CML_IO_ALPHA) : result);
}

static cumulus_result load_atlas(const cml_io_job *job, const cml_io_section *set) {
    const cml_io_billboards *values = &set->values.billboards;
    cml_io_image image = {0};
    cml_io_image side = {0};
    cumulus_result result = read_atlas(job, set, "atlas", &image);
    if (result == CUMULUS_OK && values->side_light_file) {
        result = read_atlas(job, set, "side_light", &side);
        if (result == CUMULUS_OK && (side.width != image.width || side.height != image.height)) {
            result =
                CML_IO_FAIL(cml_io_at_key(job->where, set, "side_light"), CUMULUS_ERROR_FILE,
                            "%.200s is %u x %u, but the atlas is %u x %u", values->side_light_file,
                            side.width, side.height, image.width, image.height);
        }
    }
    if (result == CUMULUS_OK) {
        cumulus_billboard_atlas atlas = values->atlas;
        atlas.width = image.width;
        atlas.height = image.height;
        atlas.texels = image.texels;
        atlas.side_light = side.texels;
        result = cml_io_forward_error(job, set, cumulus_billboards_set_atlas(set->handle, &atlas));
    }
    free(side.texels);
    free(image.texels);
    return result;
}

/* Takes the next name from a comma-separated list, which becomes NULL after the last. */
static const char *next_name(const char **list, size_t *length) {
    const char *name = *list + cml_io_count_blanks(*list);
    *length = strcspn(name, ",");
    *list = name[*length] ? name + *length + 1 : NULL;
    while (*length > 0 && cml_io_is_blank(name[*length - 1])) {
        --*length;
    }
    return name;
}

static const cml_io_section *cloud_named(const cml_io_document *document, const char *name,
                                         size_t length) {
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_CLOUD && cml_io_iequals_n(name, length, section->name)) {
            return section;
        }
    }
    return NULL;
}

static cumulus_result check_cloud_names(cml_io_location where, const cml_io_document *document,
                                        const cml_io_section *set) {
    where = cml_io_at_key(where, set, "clouds");
    const char *list = set->values.billboards.clouds;
    for (int count = 0; list && count < CUMULUS_MAX_BAKED_PICTURES; count++) {
        size_t length = 0;
        const char *name = next_name(&list, &length);
        if (!cloud_named(document, name, length)) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                               "there is no [cloud %.*s]; separate the names with commas",
                               length < 80 ? (int)length : 80, name);
        }
    }
    return list ? CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT, "clouds may have %d names",
                              CUMULUS_MAX_BAKED_PICTURES)
                : CUMULUS_OK;
}

static cumulus_result bake_atlas(const cml_io_job *job, const cml_io_section *set) {
    cumulus_billboard_bake bake = set->values.billboards.bake;
    const cumulus_volume *volumes[CUMULUS_MAX_BAKED_PICTURES]; /* the names have been checked */
    const char *list = set->values.billboards.clouds;
    if (list) {
        bake.volumes = volumes;
        bake.count = 0;
    }
    while (list) {
        size_t length = 0;
        const char *name = next_name(&list, &length);
        volumes[bake.count++] = cloud_named(job->document, name, length)->handle;
    }
    return cml_io_forward_error(job, set, cumulus_billboards_bake_atlas(set->handle, &bake));
}

static cumulus_result place_or_scatter(const cml_io_job *job, const cml_io_section *set) {
    const cml_io_document *document = job->document;
    cumulus_billboard *array = calloc(document->count, sizeof *array);
    if (!array) {
        return CML_IO_FAIL_MEMORY(job->where);
    }
    size_t count = 0;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_BILLBOARD && set_of(document, section) == set) {
            array[count] = section->values.billboard.placed;
            array[count].from_time_zero = 1;
            cml_io_position_to_host(&job->space, array[count++].position);
        }
    }
    const cumulus_billboard_scatter *scatter = &set->values.billboards.scatter;
    const cumulus_result result =
        cml_io_forward_error(job, set,
                             count > 0 ? cumulus_billboards_place(set->handle, array, count)
                                       : cumulus_billboards_scatter(set->handle, scatter));
    free(array);
    return result;
}

cumulus_result cml_io_create_billboards(const cml_io_job *job, cml_io_section *section) {
    cumulus_billboards_desc desc = section->values.billboards.desc;
    cml_io_reorient_doubles(job->space.to_host, desc.wind);
    cumulus_billboards *set = NULL;
    CML_IO_TRY(
        cml_io_forward_error(job, section, cumulus_billboards_create(job->context, &desc, &set)));
    section->handle = set;
    /* The pictures come last, since baking takes the longest. */
    CML_IO_TRY(place_or_scatter(job, section));
    return section->values.billboards.atlas_file ? load_atlas(job, section)
                                                 : bake_atlas(job, section);
}

void cml_io_read_back_billboards(const cml_io_job *job, cml_io_section *section) {
    cml_io_values live = section->values;
    cumulus_billboards_get(section->handle, &live.billboards.desc);
    cml_io_reorient_doubles(job->space.to_file, live.billboards.desc.wind);
    cml_io_section_update(section, &live);
}

static cumulus_result check_placed(cml_io_location where, const cml_io_document *document,
                                   const cml_io_section *placed) {
    const cml_io_section *set = set_of(document, placed);
    if (!set) {
        const char *name = placed->values.billboard.set;
        return CML_IO_FAIL(cml_io_at_key(where, placed, "set"), CUMULUS_ERROR_FILE,
                           "[%.80s] belongs to no set: add [billboards %.80s]", placed->title,
                           name ? name : "NAME");
    }
    return cml_io_forbid_keys(
        where, set, CML_IO_KEYS("seed", "count", "base", "least_width", "greatest_width", "range"),
        "is for scattered billboards, but this set has [billboard] sections");
}

cumulus_result cml_io_check_billboard_sets(cml_io_location where, const cml_io_document *document) {
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_BILLBOARD) {
            CML_IO_TRY(check_placed(where, document, section));
        } else if (section->kind == CML_IO_BILLBOARDS) {
            CML_IO_TRY(check_cloud_names(where, document, section));
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_check_not_baked(const cml_io_job *job, const cml_io_section *cloud) {
    const cml_io_document *document = job->document;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *set = &document->sections[i];
        const char *list = set->kind == CML_IO_BILLBOARDS ? set->values.billboards.clouds : NULL;
        while (list) {
            size_t length = 0;
            const char *name = next_name(&list, &length);
            if (cml_io_iequals_n(name, length, cloud->name)) {
                return CML_IO_FAIL(job->where, CUMULUS_ERROR_INVALID_ARGUMENT,
                                   "[%.80s] is baked from [%.80s]; remove that set first",
                                   set->title, cloud->title);
            }
        }
    }
    return CUMULUS_OK;
}

void cml_io_erase_placed_billboards(cml_io_document *document, const void *set) {
    for (size_t i = document->count; i-- > 0;) {
        cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_BILLBOARD && set_of(document, section)->handle == set) {
            cml_io_document_erase(document, section);
        }
    }
}
