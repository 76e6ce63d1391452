/* The part of Python 3.11's stable ABI that the kernel uses. Every build takes this for Python's
 * own headers: many systems lack those, and from 3.13 they give a module that fails on 3.11.
 */
#include <stddef.h>

#ifdef _MSC_VER
#pragma comment(lib, "python3.lib")
#endif
#ifdef _WIN32
#define IMPORTED __declspec(dllimport) extern
#define PyMODINIT_FUNC __declspec(dllexport) PyObject *
#else
#define IMPORTED extern
#define PyMODINIT_FUNC __attribute__((visibility("default"))) PyObject *
#endif

typedef ptrdiff_t Py_ssize_t;
typedef struct { Py_ssize_t references; void *type; } PyObject;

typedef struct {
    const char *ml_name;
    PyObject *(*ml_meth)(PyObject *, PyObject *);
    int ml_flags;
    const char *ml_doc;
} PyMethodDef;
#define METH_VARARGS 1
#define METH_NOARGS 4

typedef struct {
    struct { PyObject head; void *init; Py_ssize_t index; PyObject *copy; } m_base;
    const char *m_name, *m_doc;
    Py_ssize_t m_size;
    PyMethodDef *m_methods;
    void *m_slots, *m_traverse, *m_clear, *m_free;
} PyModuleDef;
#define PyModuleDef_HEAD_INIT {{1, NULL}, NULL, 0, NULL}
IMPORTED PyObject *PyModuleDef_Init(PyModuleDef *);

/* Before Python 3.13, only these names take a length as Py_ssize_t. */
#define PyArg_ParseTuple _PyArg_ParseTuple_SizeT
#define Py_BuildValue _Py_BuildValue_SizeT
IMPORTED int PyArg_ParseTuple(PyObject *, const char *, ...);
IMPORTED PyObject *Py_BuildValue(const char *, ...);
IMPORTED PyObject *PyLong_FromUnsignedLongLong(unsigned long long);

IMPORTED PyObject *PyExc_ValueError;
IMPORTED PyObject *PyErr_NoMemory(void);
IMPORTED void PyErr_SetString(PyObject *, const char *);

IMPORTED void *PyEval_SaveThread(void);
IMPORTED void PyEval_RestoreThread(void *);
#define Py_BEGIN_ALLOW_THREADS { void *paused_thread = PyEval_SaveThread();
#define Py_END_ALLOW_THREADS PyEval_RestoreThread(paused_thread); }
