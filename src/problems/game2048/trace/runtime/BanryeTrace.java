/**
 * Writes the trace of a Java program. It is appended to the program, so it imports nothing.
 * record.rs gives the formats.
 */
final class BanryeTrace extends java.lang.Thread implements java.lang.Thread.UncaughtExceptionHandler {
    static final boolean[] ON = new boolean[4096];
    static int depth;

    private static final int MAX_LEVELS = 4;
    private static final long MAX_NUMBER = 1 << 24;
    private static final int MAX_CELLS = 400;
    private static final int DEPTHS = 32;
    private static final int[] HITS = new int[4096 * DEPTHS];
    private static final String[] LAST_TEXTS = new String[4096];
    private static final java.util.Map<Class<?>, java.lang.reflect.Field[]> FIELDS = new java.util.HashMap<>();
    private static java.io.PrintStream out;
    private static long row, wide, flat, perSite, from, to, bytesLeft, count;
    private static boolean changesOnly, stopEarly;
    private static String modes, watched;

    static {
        try (java.io.BufferedReader request = new java.io.BufferedReader(new java.io.FileReader("banrye-request"))) {
            String[] words = request.readLine().split(" ");
            row = Long.parseLong(words[0]);
            wide = Long.parseLong(words[1]);
            flat = Long.parseLong(words[2]);
            perSite = Long.parseLong(words[3]);
            from = Long.parseLong(words[4]);
            to = Long.parseLong(words[5]);
            bytesLeft = Long.parseLong(words[6]);
            changesOnly = words[7].equals("1");
            stopEarly = words[8].equals("1");
            modes = words[9];
            watched = words[10];
            out = new java.io.PrintStream(new java.io.BufferedOutputStream(new java.io.FileOutputStream("banrye-trace")));
            Runtime.getRuntime().addShutdownHook(new BanryeTrace());
            setDefaultUncaughtExceptionHandler(new BanryeTrace());
            switchOn();
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }

    @Override
    public void run() {
        finish("end\n");
    }

    @Override
    public void uncaughtException(java.lang.Thread thread, java.lang.Throwable error) {
        finish("");
    }

    private static void switchOn() {
        for (int site = 0; site < modes.length(); site++) {
            ON[site] = modes.charAt(site) == '1' || (modes.charAt(site) == '2' && count >= from);
        }
    }

    /** A closed stream ignores what is written to it. */
    private static void finish(String how) {
        out.print(how);
        out.close();
        java.util.Arrays.fill(ON, false);
    }

    /** The variables come as a number, a value, a number, a value, and so on. */
    static void at(int site, Object... variables) {
        if (modes.charAt(site) == '1' && ++count == from) switchOn();
        if (count > to || bytesLeft < 0) {
            finish("cut\n");
            if (stopEarly) Runtime.getRuntime().halt(0);
            return;
        }
        if (count < from || ++HITS[site * DEPTHS + depth % DEPTHS] > perSite) return;
        StringBuilder event = new StringBuilder().append(site).append(' ').append(depth);
        boolean hasChanged = false;
        for (int at = 0; at < variables.length; at += 2) {
            int id = (Integer) variables[at];
            if (watched.charAt(id) != '1') continue;
            StringBuilder value = new StringBuilder();
            describe(variables[at + 1], 0, false, value);
            String text = value.toString();
            event.append(' ').append(id).append(':');
            if (!text.equals(LAST_TEXTS[id])) {
                LAST_TEXTS[id] = text;
                hasChanged = true;
                event.append(text);
            }
        }
        if (changesOnly && !hasChanged) return;
        byte[] bytes = event.append('\n').toString().getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
        out.write(bytes, 0, bytes.length);
        bytesLeft -= bytes.length;
    }

    private static void number(long value, StringBuilder text) {
        if (value < -MAX_NUMBER || value > MAX_NUMBER) text.append("?,");
        else text.append(text.length() == 0 ? value : Math.abs(value)).append(',');
    }

    private static void describe(Object value, int level, boolean inList, StringBuilder text) {
        if (value instanceof java.lang.Number) {
            number(((java.lang.Number) value).longValue(), text);
        } else if (value instanceof Boolean) {
            number((Boolean) value ? 1 : 0, text);
        } else if (value instanceof Character) {
            number((Character) value, text);
        } else if (value instanceof String) {
            int[] numbers = numbersIn((String) value);
            describe(numbers.length == 1 ? (Object) numbers[0] : numbers, level, inList, text);
        } else if (value == null || level >= MAX_LEVELS) {
            text.append("_,");
        } else {
            text.append('[');
            members(value, level + 1, inList, text);
            text.append(']');
        }
    }

    private static int[] numbersIn(String words) {
        int[] numbers = new int[(int) flat + 1];
        int found = 0;
        for (int at = 0; at < Math.min(words.length(), 8 * flat) && found < flat; at++) {
            int digit = Character.digit(words.charAt(at), 10);
            if (digit < 0) continue;
            numbers[found] = (int) Math.min(numbers[found] * 10L + digit, MAX_NUMBER + 1);
            if (at + 1 == words.length() || !Character.isDigit(words.charAt(at + 1))) found++;
        }
        return java.util.Arrays.copyOf(numbers, found);
    }

    private static void members(Object value, int level, boolean inList, StringBuilder text) {
        if (value instanceof int[]) {
            int[] cells = (int[]) value;
            long limit = inList && cells.length < MAX_CELLS ? row : flat;
            for (int at = 0; at < Math.min(cells.length, limit); at++) number(cells[at], text);
        } else if (value.getClass().isArray()) {
            long limit = inList || value instanceof Object[] ? wide : flat;
            for (int at = 0; at < Math.min(java.lang.reflect.Array.getLength(value), limit); at++) {
                describe(java.lang.reflect.Array.get(value, at), level, true, text);
            }
        } else if (value.getClass().getClassLoader() == BanryeTrace.class.getClassLoader()) {
            for (java.lang.reflect.Field field : fields(value.getClass())) {
                try {
                    describe(field.get(value), level, false, text);
                } catch (IllegalAccessException error) {
                    text.append("_,");
                }
            }
        } else if (value instanceof java.util.Collection) {
            long done = 0;
            for (Object item : (java.util.Collection<?>) value) {
                if (done++ >= (!inList && item instanceof java.lang.Number ? flat : wide)) break;
                describe(item, level, true, text);
            }
        }
    }

    private static java.lang.reflect.Field[] fields(Class<?> type) {
        if (!FIELDS.containsKey(type)) {
            java.util.List<java.lang.reflect.Field> own = new java.util.ArrayList<>();
            for (java.lang.reflect.Field field : type.getDeclaredFields()) {
                if (java.lang.reflect.Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                own.add(field);
            }
            FIELDS.put(type, own.toArray(new java.lang.reflect.Field[0]));
        }
        return FIELDS.get(type);
    }
}
