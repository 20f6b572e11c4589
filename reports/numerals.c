#include "reports/numerals.h"

#include "reports/wording.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Numeral in_full(double number) {
    Numeral numeral;
    grouped((uint64_t)number, numeral.text);
    return numeral;
}

Numeral in_short(double number) {
    static const char *const units[] = {"", " k", " M", " G", " T", " P"};
    size_t unit = 0;
    for (; number >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        number /= 1000;
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.3g%s", number, units[unit]);
    return numeral;
}

Numeral as_duration(double seconds) {
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds)
        unit++;
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.1f %s", seconds / units[unit].seconds,
             units[unit].name);
    return numeral;
}

Numeral as_share(double part, double whole) {
    Numeral numeral = {"–"};
    if (whole > 0)
        snprintf(numeral.text, sizeof numeral.text, "%.4g%%", floor(1000 * part / whole) / 10);
    return numeral;
}

Numeral as_moment(const char *iso_time) {
    Numeral numeral = {""};
    if (strlen(iso_time) > 16)
        snprintf(numeral.text, sizeof numeral.text, "%.10s %.5s UTC", iso_time, iso_time + 11);
    return numeral;
}

Numeral as_figure(double value) {
    Numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%.*f", (value < 10) + (value < 100), value);
    return value < 1000 ? numeral : in_full(round(value));
}
