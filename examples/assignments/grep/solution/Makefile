CFLAGS = -Wall -Wextra -O2

search: search.c status.h
	$(CC) $(CFLAGS) -o $@ search.c

clean:
	rm -f search
