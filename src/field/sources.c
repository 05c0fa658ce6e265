#include "field/sources.h"

static void destroy_unused(cml_sources *sources, const cml_field *field, cml_gl *gl) {
    for (int i = 0; sources->live && i < field->volume_count; i++) {
        if (field->volumes[i]->content.source) {
            field->volumes[i]->content.source->is_in_use = true;
        }
    }
    for (cml_live_source **link = &sources->live; *link;) {
        cml_live_source *source = *link;
        if (source->is_in_use) {
            source->is_in_use = false;
            link = &source->next;
        } else {
            *link = source->next;
            source->kind->destroy(source, gl);
            cml_release(gl->hooks, source, source->kind->size);
        }
    }
}

// NULL if there is no memory.
static void *add_source(cml_sources *sources, cml_hooks *hooks, const cml_live_kind *kind) {
    cml_live_source *source = cml_allocate(hooks, kind->size, kind->name);
    if (source) {
        *source = (cml_live_source){.kind = kind, .next = sources->live};
        sources->live = source;
    }
    return source;
}

cumulus_result cml_sources_set_automaton(cml_sources *sources, cml_field *field, cml_gl *gl,
                                         cumulus_volume *volume, const cumulus_automaton *desc) {
    cml_automaton *automaton = add_source(sources, gl->hooks, &cml_automaton_kind);
    if (!automaton) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    const cumulus_result result = cml_automaton_fill(automaton, field, gl, volume, desc);
    destroy_unused(sources, field, gl);
    return result;
}

cumulus_result cml_sources_add_keyframe(cml_sources *sources, cml_field *field, cml_gl *gl,
                                        const cml_space *space, cumulus_volume *volume,
                                        const cumulus_grid *grid, double time) {
    cml_live_source *source = volume->content.source;
    cml_keyframes *keyframes = source && source->kind == &cml_keyframes_kind
                                   ? (cml_keyframes *)source
                                   : add_source(sources, gl->hooks, &cml_keyframes_kind);
    if (!keyframes) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    const cumulus_result result =
        cml_keyframes_add(keyframes, field, gl, space, volume, grid, time);
    destroy_unused(sources, field, gl);
    return result;
}

void cml_sources_advance(cml_sources *sources, cml_field *field, cml_gl *gl, double time) {
    destroy_unused(sources, field, gl);
    for (int i = 0; sources->live && i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        if (volume->content.source && volume->desc.visible) {
            volume->content.source->kind->advance(field, gl, volume, time);
        }
    }
}

void cml_sources_stop(cml_sources *sources, cml_gl *gl) {
    for (cml_live_source *source = sources->live; source; source = source->next) {
        source->kind->destroy(source, gl);
    }
    cml_mesh_scratch_stop(&sources->meshes, gl);
}

void cml_sources_forget(cml_sources *sources, cml_hooks *hooks) {
    while (sources->live) {
        cml_live_source *source = sources->live;
        sources->live = source->next;
        cml_release(hooks, source, source->kind->size);
    }
    cml_mesh_scratch_forget(&sources->meshes, hooks);
}
