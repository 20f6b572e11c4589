/* All that only Linux offers, each with a fallback elsewhere. */
#ifndef HARNESS_SUPPORT_PLATFORM_H
#define HARNESS_SUPPORT_PLATFORM_H

/* The cores in this process's affinity mask, or 0 if unknown. */
unsigned platform_allowed_cores(void);

#endif
