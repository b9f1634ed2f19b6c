/** Compiled with a probed copy of a program. It writes samples in the form that samples.rs reads. */
final class BanryeProbe extends Thread {
    private static final int TICK_MILLISECONDS = 5;
    static final long[] COUNTERS = new long[Integer.parseInt(System.getenv("BANRYE_COUNTERS"))];
    private static boolean hasBegun;

    static void begin() {
        if (hasBegun) {
            return;
        }
        hasBegun = true;
        if (System.getenv("BANRYE_DISCARDS_OUTPUT").equals("1")) {
            System.setOut(new java.io.PrintStream(new java.io.OutputStream() {
                @Override
                public void write(int value) {}
            }));
        }
        Thread sampler = new BanryeProbe();
        sampler.setDaemon(true);
        sampler.start();
    }

    @Override
    public void run() {
        boolean samplesLines = System.getenv("BANRYE_SAMPLES_LINES").equals("1");
        try (java.io.OutputStream out = new java.io.FileOutputStream("banrye-samples")) {
            while (true) {
                Thread.sleep(TICK_MILLISECONDS);
                StringBuilder text = new StringBuilder("Stack\nFile \"banrye-source\", line ");
                text.append(samplesLines ? runningLine() : 0).append("\nLoops");
                for (long counter : COUNTERS) {
                    text.append(' ').append(counter);
                }
                out.write(text.append('\n').toString().getBytes("UTF-8"));
            }
        } catch (java.io.IOException | InterruptedException | OutOfMemoryError stopped) {
            return;
        }
    }

    /** The innermost line of the user's file in a thread that is computing, or 0. */
    private static int runningLine() {
        Thread[] threads = new Thread[16];
        int count = Thread.enumerate(threads);
        for (int place = 0; place < count; place++) {
            Thread thread = threads[place];
            if (thread == Thread.currentThread() || thread.getState() != Thread.State.RUNNABLE) {
                continue;
            }
            for (StackTraceElement frame : thread.getStackTrace()) {
                if (isUsers(frame)) {
                    return frame.getLineNumber();
                }
            }
        }
        return 0;
    }

    private static boolean isUsers(StackTraceElement frame) {
        String name = frame.getClassName();
        boolean isLibrary = name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.");
        return !isLibrary && !name.contains("BanryeProbe") && frame.getLineNumber() > 0;
    }
}
