// Opens the window menu of the window in front, as Alt+Space does. Windows then runs a message loop of
// its own inside the program, just as it does while the window is dragged. Fails if that loop ends.
#include <windows.h>

int main(void) {
    HWND window = GetForegroundWindow();
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    PostMessageW(window, WM_SYSCOMMAND, SC_KEYMENU, ' ');
    Sleep(2000);
    GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &thread);
    return !(thread.flags & GUI_INMENUMODE);
}
