/* Comes first in a copy that holds edits. It includes nothing, since the program's macros must come before any header. */

extern long long banrye_edit, banrye_steps_left;
void banrye_start(void);
void banrye_stop(void);

#define banrye_step() (--banrye_steps_left < 0 ? banrye_stop() : (void)0)

/* A global's initialiser may hold an edit. */
__attribute__((constructor(101))) static void banrye_start_first(void) { banrye_start(); }
