#ifndef APP_ANGLE_H
#define APP_ANGLE_H

#define PI 3.14159265358979323846
#define DEGREE (PI / 180) // in radians

#endif
