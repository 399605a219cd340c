// The rig's OpenGL context, for the tests that play its host.
#ifndef TESTS_GPU_RIG_OPENGL_H
#define TESTS_GPU_RIG_OPENGL_H

#include "host/opengl/context.h"
#include "rig.h"

#define GL(type, name) ((PFNGL##type##PROC)rig_context.desc.get_proc_address("gl" #name))

extern gl_context rig_context;
extern GLbitfield rig_barrier_bits; // of the latest barrier

enum {
    STATE_VALUES = 1024
};

typedef struct state_record {
    size_t count;
    GLenum names[STATE_VALUES];
    double values[STATE_VALUES][4];
} state_record;

// Sets all the state that it can to what would spoil a careless guest's work.
void set_hostile_state(void);

void record_state(state_record *record);
void assert_state_is(const state_record *record);

#endif
