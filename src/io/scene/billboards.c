#include "io/scene/billboards.h"

#include "io/scene/assets.h"
#include "io/scene/refusal.h"
#include "io/text.h"

#include <stdlib.h>

/* One [billboards] section, on its way into the context. */
typedef struct loading {
    cml_io_location where;
    const cml_io_document *document;
    const cml_io_section *section;
    cumulus_context *context;
    const cml_io_space *space;
    cumulus_billboards *set;
} loading;

static cumulus_result relay(const loading *load, cumulus_result result) {
    return cml_io_forward_error(load->where, load->context, load->section, result);
}

/* The [billboards] that a [billboard] names, or else the first. */
static const cml_io_section *set_of(const cml_io_document *document, const cml_io_section *placed) {
    return cml_io_document_find(document, CML_IO_BILLBOARDS, placed->values.billboard.set);
}

static bool belongs_to(const cml_io_document *document, const cml_io_section *section,
                       const cml_io_section *set) {
    return section->kind == CML_IO_BILLBOARD && set_of(document, section) == set;
}

static cumulus_result read_side_light(const loading *load, const cml_io_image *atlas,
                                      cml_io_image *image) {
    const char *file = load->section->values.billboards.side_light_file;
    const cumulus_result result =
        cml_io_section_atlas(load->where, load->section, "side_light", image);
    if (result == CUMULUS_OK && (image->width != atlas->width || image->height != atlas->height)) {
        return CML_IO_FAIL(cml_io_at_key(load->where, load->section, "side_light"),
                           CUMULUS_ERROR_FILE, "%.200s is %u x %u, but the atlas is %u x %u", file,
                           image->width, image->height, atlas->width, atlas->height);
    }
    return result;
}

static cumulus_result load_atlas(const loading *load) {
    const cml_io_billboards *values = &load->section->values.billboards;
    cml_io_image image = {0};
    cml_io_image side_light = {0};
    cumulus_result result = cml_io_section_atlas(load->where, load->section, "atlas", &image);
    if (result == CUMULUS_OK && values->side_light_file) {
        result = read_side_light(load, &image, &side_light);
    }
    if (result == CUMULUS_OK) {
        cumulus_billboard_atlas atlas = values->atlas;
        atlas.width = image.width;
        atlas.height = image.height;
        atlas.texels = image.texels;
        atlas.side_light = side_light.texels;
        result = relay(load, cumulus_billboards_set_atlas(load->set, &atlas));
    }
    free(side_light.texels);
    free(image.texels);
    return result;
}

/* Takes the next name from a list, which is NULL after the last. Names may have blanks in them, so
 * commas part them. */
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
                               "there is no [cloud %.*s]; part the names with commas",
                               length < 80 ? (int)length : 80, name);
        }
    }
    return list ? CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT, "clouds may have %d names",
                              CUMULUS_MAX_BAKED_PICTURES)
                : CUMULUS_OK;
}

static cumulus_result bake_atlas(const loading *load) {
    cumulus_billboard_bake bake = load->section->values.billboards.bake;
    const cumulus_volume *volumes[CUMULUS_MAX_BAKED_PICTURES]; /* the names have been checked */
    const char *list = load->section->values.billboards.clouds;
    if (list) {
        bake.volumes = volumes;
        bake.count = 0;
    }
    while (list) {
        size_t length = 0;
        const char *name = next_name(&list, &length);
        volumes[bake.count++] = cloud_named(load->document, name, length)->handle;
    }
    return relay(load, cumulus_billboards_bake_atlas(load->set, &bake));
}

static cumulus_result place_or_scatter(const loading *load) {
    const cml_io_document *document = load->document;
    cumulus_billboard *array = calloc(document->count, sizeof *array);
    if (!array) {
        return CML_IO_FAIL_MEMORY(load->where);
    }
    size_t count = 0;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (belongs_to(document, section, load->section)) {
            array[count] = section->values.billboard.placed;
            array[count].from_time_zero = 1;
            cml_io_position_to_host(load->space, array[count++].position);
        }
    }
    const cumulus_billboard_scatter *scatter = &load->section->values.billboards.scatter;
    const cumulus_result result =
        relay(load, count > 0 ? cumulus_billboards_place(load->set, array, count)
                              : cumulus_billboards_scatter(load->set, scatter));
    free(array);
    return result;
}

cumulus_result cml_io_create_billboards(const cml_io_job *job, cml_io_section *section) {
    loading load = {job->where, job->document, section, job->context, &job->space, NULL};
    cumulus_billboards_desc desc = section->values.billboards.desc;
    cml_io_reorient_doubles(job->to_host, desc.wind);
    CML_IO_TRY(relay(&load, cumulus_billboards_create(job->context, &desc, &load.set)));
    section->handle = load.set;
    /* The pictures come last, since baking takes the longest. */
    CML_IO_TRY(place_or_scatter(&load));
    return section->values.billboards.atlas_file ? load_atlas(&load) : bake_atlas(&load);
}

void cml_io_read_back_billboards(const cml_io_job *job, cml_io_section *section) {
    cml_io_values live = section->values;
    cumulus_billboards_get(section->handle, &live.billboards.desc);
    cml_io_reorient_doubles(job->to_file, live.billboards.desc.wind);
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

cumulus_result cml_io_check_not_baked(cml_io_location where, const cml_io_document *document,
                                      const cml_io_section *cloud) {
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *set = &document->sections[i];
        const char *list = set->kind == CML_IO_BILLBOARDS ? set->values.billboards.clouds : NULL;
        while (list) {
            size_t length = 0;
            const char *name = next_name(&list, &length);
            if (cml_io_iequals_n(name, length, cloud->name)) {
                return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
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
