#include "field/sources.h"

static void destroy_unused(cml_sources *sources, const cml_field *field, cml_gl *gl) {
    for (int i = 0; sources->automata && i < field->volume_count; i++) {
        if (field->volumes[i]->content.automaton) {
            field->volumes[i]->content.automaton->is_in_use = true;
        }
    }
    for (cml_automaton **link = &sources->automata; *link;) {
        cml_automaton *automaton = *link;
        if (automaton->is_in_use) {
            automaton->is_in_use = false;
            link = &automaton->next;
        } else {
            *link = automaton->next;
            cml_automaton_destroy(automaton, gl);
            cml_release(gl->hooks, automaton, sizeof *automaton);
        }
    }
}

cumulus_result cml_sources_set_automaton(cml_sources *sources, cml_field *field, cml_gl *gl,
                                         cumulus_volume *volume, const cumulus_automaton *desc) {
    cml_automaton *automaton = cml_allocate(gl->hooks, sizeof *automaton, "an automaton");
    if (!automaton) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    automaton->next = sources->automata;
    sources->automata = automaton;
    const cumulus_result result = cml_automaton_fill(automaton, field, gl, volume, desc);
    destroy_unused(sources, field, gl);
    return result;
}

void cml_sources_advance(cml_sources *sources, cml_field *field, cml_gl *gl, double time) {
    destroy_unused(sources, field, gl);
    for (int i = 0; sources->automata && i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        if (volume->content.automaton && volume->desc.visible) {
            cml_automaton_advance(field, gl, volume, time);
        }
    }
}

void cml_sources_stop(cml_sources *sources, cml_gl *gl) {
    for (cml_automaton *automaton = sources->automata; automaton; automaton = automaton->next) {
        cml_automaton_destroy(automaton, gl);
    }
    cml_mesh_scratch_stop(&sources->meshes, gl);
}

void cml_sources_forget(cml_sources *sources, cml_hooks *hooks) {
    while (sources->automata) {
        cml_automaton *automaton = sources->automata;
        sources->automata = automaton->next;
        cml_release(hooks, automaton, sizeof *automaton);
    }
    cml_mesh_scratch_forget(&sources->meshes, hooks);
}
