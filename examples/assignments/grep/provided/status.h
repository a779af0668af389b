#ifndef STATUS_H
#define STATUS_H

enum { STATUS_OK = 0, STATUS_TROUBLE = 1 };

#endif
