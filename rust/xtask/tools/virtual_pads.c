// Virtual SDL3 pads for one Godot process, which loads this by LD_PRELOAD. Lines appended to $PADS_FILE take
// effect at Godot's next poll. godot_project/tests/pads/pad_support.gd lists them.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Declared by hand, from SDL 3.2's ABI. The symbols come from the libSDL3 that Godot has loaded.
typedef struct {
    uint32_t version;
    uint16_t type, padding, vendor, product, axes, buttons, balls, hats, touchpads, sensors, padding2[2];
    uint32_t button_mask, axis_mask;
    const char *name;
    void *unused[11];
} Description;
uint32_t SDL_AttachVirtualJoystick(const Description *);
bool SDL_DetachVirtualJoystick(uint32_t);
bool SDL_SetGamepadMapping(uint32_t, const char *);
void *SDL_OpenJoystick(uint32_t);
void SDL_CloseJoystick(void *);
void SDL_UpdateJoysticks(void);
bool SDL_SetJoystickVirtualButton(void *, int, bool);
bool SDL_SetJoystickVirtualAxis(void *, int, int16_t);
bool SDL_SetJoystickVirtualHat(void *, int, uint8_t);

enum { SLOTS = 8 };
static uint32_t ids[SLOTS];
static void *handles[SLOTS]; // Open only while lines are read, so that Godot opens a new pad as it would a real one.

static void close_handle(int slot) {
    if (handles[slot]) SDL_CloseJoystick(handles[slot]);
    handles[slot] = NULL;
}

// How Linux numbers a wired Xbox pad: the triggers are axes 2 and 5, and the d-pad is a hat.
static const char XBOX[] = "0,Virtual xbox,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,"
    "leftx:a0,lefty:a1,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,";

static bool set(int slot, const char *part, int index, float value) {
    if (!handles[slot]) handles[slot] = SDL_OpenJoystick(ids[slot]);
    void *pad = handles[slot];
    if (!strcmp(part, "button")) return SDL_SetJoystickVirtualButton(pad, index, value != 0);
    if (!strcmp(part, "axis")) return SDL_SetJoystickVirtualAxis(pad, index, value * (value < 0 ? 32768 : 32767));
    return !strcmp(part, "hat") && SDL_SetJoystickVirtualHat(pad, index, value);
}

static bool plug(int slot, const char *kind) {
    bool standard = !strcmp(kind, "pad"), xbox = !strcmp(kind, "xbox");
    if (ids[slot] || !(standard || xbox || !strcmp(kind, "raw"))) return false;
    Description pad = {.version = sizeof pad, .type = standard, .axes = 6, .buttons = 15, .hats = !standard, .name = kind};
    ids[slot] = SDL_AttachVirtualJoystick(&pad);
    if (xbox) return SDL_SetGamepadMapping(ids[slot], XBOX) && set(slot, "axis", 2, -1) && set(slot, "axis", 5, -1);
    return ids[slot];
}

static bool obey(const char *line) {
    char verb[16] = "", kind[16] = "pad";
    int slot = -1, index;
    float value;
    int fields = sscanf(line, "%15s %d %d %f", verb, &slot, &index, &value);
    if (!strcmp(verb, "sync")) return SDL_UpdateJoysticks(), true;
    if (slot < 0 || slot >= SLOTS) return false;
    if (!strcmp(verb, "plug")) return sscanf(line, "%*s %*d %15s", kind), plug(slot, kind);
    if (!strcmp(verb, "unplug")) {
        close_handle(slot);
        if (ids[slot]) SDL_DetachVirtualJoystick(ids[slot]);
        return ids[slot] = 0, true;
    }
    return fields == 4 && value >= -1 && value <= (strcmp(verb, "hat") ? 1 : 15) && set(slot, verb, index, value);
}

bool SDL_PollEvent(void *event) {
    static bool (*real)(void *), draining;
    static FILE *commands;
    if (!real) {
        real = dlsym(RTLD_NEXT, "SDL_PollEvent");
        // Programs that Godot starts do not get this library.
        unsetenv("LD_PRELOAD");
    }
    if (!commands && getenv("PADS_FILE")) commands = fopen(getenv("PADS_FILE"), "re");
    if (commands && !draining) {
        char line[128];
        while (fgets(line, sizeof line, commands))
            if (!obey(line)) fprintf(stderr, "FAIL pads: cannot do: %s", line);
        clearerr(commands);
        for (int slot = 0; slot < SLOTS; slot++) close_handle(slot);
    }
    return draining = real(event);
}
