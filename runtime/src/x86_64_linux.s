# The stubs between generated code and the runtime. `mlc_abi::symbols` states their contracts.

.macro begin name
    .p2align 4
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
.endm

.macro finish name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro push_frame
    push rbp
    .cfi_def_cfa_offset 16
    .cfi_offset rbp, -16
    mov rbp, rsp
    .cfi_def_cfa_register rbp
.endm

.macro pop_frame
    leave
    .cfi_def_cfa rsp, 8
    .cfi_restore rbp
.endm

.macro load_domain register
    mov \register, qword ptr fs:[caml_domain@tpoff]
.endm

.macro poll_or slow
    test dword ptr [rip + {poll_mask}], r15d
    jz \slow
.endm

# Pushes a handler record that resumes at `code`, with `rsp` just above the record.
.macro push_handler code, domain, scratch
    push rsp
    push rbp
    lea \scratch, [rip + \code]
    push \scratch
    push qword ptr [\domain + {HANDLER}]
    mov [\domain + {HANDLER}], rsp
.endm

# Calls `function(&mut Registers)` on the C stack, and keeps every register. The return address
# on top of the stack tells the collector which frame stopped.
.macro call_preserving function
    push_frame
    mov rsp, qword ptr fs:[caml_c_stack@tpoff]
    sub rsp, 336
    call .Lsave_registers
    mov rdi, rsp
    call \function
    call .Lrestore_registers
    pop_frame
.endm

# Debuggers follow a change of stacks only through a "signal frame".
.macro preserving name, function, then=ret
    begin \name
    .cfi_signal_frame
    call_preserving \function
    \then
    finish \name
.endm

.section .tbss, "awT", @nobits
.p2align 3
.irp name, caml_stack_limit, caml_c_stack, caml_domain, caml_thread
    .globl \name
    .type \name, @tls_object
\name:
    .zero 8
.endr

# The unit tests have a `main` of their own.
.if {DEFINES_MAIN}
.section .text.main, "ax", @progbits

# Weak, so that a C program can bring its own.
.weak main
.type main, @function
main:
    .cfi_startproc
    push_frame
    mov rdi, rsi
    call caml_main@PLT
    xor edi, edi
    call caml_do_exit@PLT
    finish main
.endif

.section .text.caml_stubs, "ax", @progbits

.macro each_register move
    .set .Loffset, 8
    .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
        \move mov, \register
        .set .Loffset, .Loffset + 8
    .endr
    .set .Loffset, .Loffset + 8
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        \move movaps, xmm\number
        .set .Loffset, .Loffset + 16
    .endr
.endm

.macro store instruction, register
    \instruction [rsp + .Loffset], \register
.endm

.macro load instruction, register
    \instruction \register, [rsp + .Loffset]
.endm

.Lsave_registers:
    each_register store
    load_domain rax
    mov [rax + {YOUNG}], r15
    mov [rax + {LAST_FRAME}], rbp
    ret

.Lrestore_registers:
    load_domain rax
    mov r15, [rax + {YOUNG}]
    each_register load
    ret

preserving caml_poll, {poll_in_body}
preserving caml_poll_in_try, {poll_in_try}
preserving caml_collect, {collect_in_body}
preserving caml_poll_with_results, {poll_with_results}
preserving caml_add_static_root, {add_static_root}
preserving caml_spill_remembered, {spill_remembered}
preserving caml_poll_at_entry, {poll_at_entry}, "jmp .Lrun_body"
preserving caml_grow_stack, {grow_stack}, "jmp caml_enter"

# A function that allocates nothing has no poll. Another thread sends it here by setting the top
# byte of its stack limit.
begin caml_enter
    mov r10, qword ptr fs:[caml_stack_limit@tpoff]
    test r10, r10
    js .Lprodded
    mov eax, dword ptr [r11 + {ENTRY_FRAME_BYTES}]
    add rax, r10
    cmp rsp, rax
    jb caml_cross_segment
.Lpoll_and_run:
    poll_or caml_poll_at_entry
.Lrun_body:
    movsxd rax, dword ptr [r11]
    add rax, r11
    jmp rax
.Lprodded:
    mov byte ptr fs:[caml_stack_limit@tpoff + 7], 0
    jmp caml_enter
finish caml_enter

# Runs the body on the segment after that of the limit `r10`. The frame stays on the old one, and
# holds the entry descriptor, the old limit, the clean flag, and a handler that undoes the crossing.
begin caml_cross_segment
    .cfi_signal_frame
    sub rax, r10
    mov r10, [r10 - {SEGMENT_LIMIT} + {SEGMENT_NEWER}]
    test r10, r10
    jz caml_grow_stack
    add eax, 16
    cmp rax, [r10 + {SEGMENT_CAPACITY}]
    ja caml_grow_stack
    push_frame
    push r11
    push qword ptr fs:[caml_stack_limit@tpoff]
    push 0
    load_domain rax
    push_handler .Lsegment_raise, rax, r11
    mov r11, [rbp - 8]
    mov rax, [r10 + {SEGMENT_CAPACITY}]
    add r10, {SEGMENT_LIMIT}
    mov qword ptr fs:[caml_stack_limit@tpoff], r10
    lea rsp, [r10 + rax]
    call .Lpoll_and_run
.globl caml_segment_return
caml_segment_return:
    lea rsp, [rbp - 56]
    load_domain r11
    pop qword ptr [r11 + {HANDLER}]
    mov r11, [rbp - 16]
    mov qword ptr fs:[caml_stack_limit@tpoff], r11
    mov r11, [rbp - 8]
    .cfi_remember_state
    pop_frame
    poll_or .Lpoll_results
    ret
.Lpoll_results:
    movzx r11d, byte ptr [r11 + {ENTRY_RESULT_ROOTS}]
    jmp caml_poll_with_results
    .cfi_restore_state
.Lsegment_raise:
    mov r11, [rbp - 16]
    mov qword ptr fs:[caml_stack_limit@tpoff], r11
    pop_frame
    jmp caml_raise_onwards
finish caml_cross_segment

# Raises `rax`, which has just left another segment.
begin caml_raise_onwards
    poll_or .Lpoll_exception
.Lraise_onwards:
    mov rdi, rax
    lea r11, [rip + {raise_onwards}]
    jmp .Lraise_traced
.Lpoll_exception:
    mov r11d, 1
    call_preserving {poll_with_results}
    jmp .Lraise_onwards
finish caml_raise_onwards

begin caml_remember
    push rax
    .cfi_adjust_cfa_offset 8
    push rcx
    .cfi_adjust_cfa_offset 8
    load_domain rax
    mov rcx, [rax + {REMEMBERED_NEXT}]
    mov [rcx], rdi
    add rcx, 8
    mov [rax + {REMEMBERED_NEXT}], rcx
    cmp rcx, [rax + {REMEMBERED_END}]
    pop rcx
    .cfi_adjust_cfa_offset -8
    jne .Lremembered
    call caml_spill_remembered
.Lremembered:
    pop rax
    .cfi_adjust_cfa_offset -8
    ret
finish caml_remember

.macro enter_c
    .cfi_signal_frame
    push_frame
    load_domain rax
    mov [rax + {YOUNG}], r15
    mov [rax + {LAST_FRAME}], rbp
    mov rsp, qword ptr fs:[caml_c_stack@tpoff]
.endm

.macro call_c_and_return
    call r11
    load_domain r11
    mov r15, [r11 + {YOUNG}]
    pop_frame
    ret
.endm

begin caml_c_call
    enter_c
    call_c_and_return
finish caml_c_call

begin caml_c_call_extra
    enter_c
    test r10b, 1
    jz .Lpush_extra
    push rax
.Lpush_extra:
    sub r10, 1
    jb .Lpushed
    push qword ptr [rax + {EXTRA_ARGUMENTS} + 8 * r10]
    jmp .Lpush_extra
.Lpushed:
    call_c_and_return
finish caml_c_call_extra

.macro jump_to_handler
    mov rax, rdi
    mov rcx, [r10 + {HANDLER}]
    mov rdx, [rcx]
    mov [r10 + {HANDLER}], rdx
    mov rdx, [rcx + {HANDLER_CODE}]
    mov rbp, [rcx + {HANDLER_RBP}]
    mov rsp, [rcx + {HANDLER_RSP}]
    jmp rdx
.endm

begin caml_reraise_exn
    lea r11, [rip + {raise_again}]
    jmp .Lraise_traced
finish caml_reraise_exn

begin caml_reraise_unmatched
    lea r11, [rip + {raise_onwards}]
    jmp .Lraise_traced
finish caml_reraise_unmatched

begin caml_raise_exn
    lea r11, [rip + {raise_afresh}]
.Lraise_traced:
    load_domain r10
    cmp byte ptr [r10 + {RECORDS_BACKTRACES}], 0
    jne caml_c_call
    jump_to_handler
finish caml_raise_exn

.macro noting name, function
    begin \name
    push rax
    .cfi_adjust_cfa_offset 8
    load_domain rax
    cmp byte ptr [rax + {RECORDS_BACKTRACES}], 0
    pop rax
    .cfi_adjust_cfa_offset -8
    jne 2f
    ret
2:
    call_preserving \function
    ret
    finish \name
.endm

noting caml_note_raise, {note_raise}
noting caml_note_reraise, {note_reraise}
noting caml_note_reraise_unmatched, {note_unmatched}
noting caml_note_failed_check, {note_failed_check}

begin caml_raise_notrace
    load_domain r10
    jump_to_handler
finish caml_raise_notrace

begin caml_unwind
    load_domain r10
    mov r15, [r10 + {YOUNG}]
    jump_to_handler
finish caml_unwind

begin caml_raise_bounds
    lea r11, [rip + {raise_bounds}]
    jmp caml_c_call
finish caml_raise_bounds

begin caml_raise_division
    lea r11, [rip + {raise_division}]
    jmp caml_c_call
finish caml_raise_division

# Moves to the empty stack of `fiber`, which begins just below its record.
.macro begin_fiber fiber
    mov rax, [\fiber + {FIBER_FIRST}]
    add rax, {SEGMENT_LIMIT}
    mov qword ptr fs:[caml_stack_limit@tpoff], rax
    mov rsp, \fiber
.endm

begin caml_start_program
    push_frame
    .irp register, rbx, r12, r13, r14, r15
        push \register
    .endr
    .cfi_offset rbx, -24
    .cfi_offset r12, -32
    .cfi_offset r13, -40
    .cfi_offset r14, -48
    .cfi_offset r15, -56
    push qword ptr fs:[caml_stack_limit@tpoff]
    push qword ptr fs:[caml_c_stack@tpoff]
    push rax
    mov qword ptr fs:[caml_c_stack@tpoff], rsp
    load_domain r10
    mov r15, [r10 + {YOUNG}]
    begin_fiber rcx
    push_handler .Lcallback_raise, r10, rax
    call rdx
.globl caml_callback_return
caml_callback_return:
    load_domain r10
    pop qword ptr [r10 + {HANDLER}]
    xor edx, edx
.Lleave_callback:
    mov [r10 + {YOUNG}], r15
    lea rsp, [rbp - 56]
    pop qword ptr fs:[caml_c_stack@tpoff]
    pop qword ptr fs:[caml_stack_limit@tpoff]
    .irp register, r15, r14, r13, r12, rbx
        pop \register
    .endr
    .cfi_remember_state
    pop_frame
    ret
    .cfi_restore_state
.Lcallback_raise:
    load_domain r10
    mov edx, 1
    jmp .Lleave_callback
finish caml_start_program

# Fibres are one-shot coroutines: `CamlinternalEffect` builds handlers from them.

# Leaves the domain in `r10`, and the running fibre in `r11`.
.macro load_fiber
    load_domain r10
    mov r11, [r10 + {FIBER}]
.endm

# Saves the fibre `r11`. A call of OCaml keeps no register.
.macro switch_out
    push_frame
    mov [r11 + {FIBER_FRAME}], rbp
    mov rax, qword ptr fs:[caml_stack_limit@tpoff]
    mov [r11 + {FIBER_LIMIT}], rax
    mov rax, [r10 + {HANDLER}]
    mov [r11 + {FIBER_HANDLER}], rax
.endm

# Makes `rcx` the running fibre, with the return address of its last switch on top of the stack.
.macro switch_in
    mov [r10 + {FIBER}], rcx
    mov rdx, [rcx + {FIBER_LIMIT}]
    mov qword ptr fs:[caml_stack_limit@tpoff], rdx
    mov rdx, [rcx + {FIBER_HANDLER}]
    mov [r10 + {HANDLER}], rdx
    mov rbp, [rcx + {FIBER_FRAME}]
    pop_frame
.endm

# Returns `rax` by a jump: the processor's return predictions belong to the other fibre.
.macro return_after_switch
    mov r11d, 1
    poll_or caml_poll_with_results
    pop rcx
    jmp rcx
.endm

.macro become_child fiber
    mov [\fiber + {FIBER_PARENT}], r11
    mov byte ptr [\fiber + {FIBER_PARENTS_CLEAN}], 0
.endm

# Spends the continuation `rdi`, and puts its fibres under `r11`, which it saves. Leaves the
# innermost in `rcx`.
.macro take_continuation
    mov ecx, 1
    cmp byte ptr [rip + {has_domains}], 0
    jne 2f
    mov rax, [rdi]
    mov [rdi], rcx
    mov rcx, rax
    jmp 3f
2:
    xchg [rdi], rcx
3:
    sub rcx, 1
    jz .Lalready_resumed
    switch_out
    mov rax, [rcx + {FIBER_OUTERMOST}]
    become_child rax
.endm

.macro resume
    take_continuation
    switch_in
    mov rax, rsi
.endm

# Returns `Performed (effect, k)` to the parent of `r11`, where `k` holds the fibres from
# `innermost` up to that one.
.macro suspend effect, innermost
    sub r15, 40
    mov [\innermost + {FIBER_OUTERMOST}], r11
    lea rax, [\innermost + 1]
    mov qword ptr [r15 + 16], {CONTINUATION_HEADER}
    mov [r15 + 24], rax
    mov qword ptr [r15 - 8], {PERFORMED_HEADER}
    mov [r15], \effect
    lea rax, [r15 + 24]
    mov [r15 + 8], rax
    mov rax, r15
    mov rcx, [r11 + {FIBER_PARENT}]
    mov qword ptr [r11 + {FIBER_PARENT}], 0
    switch_in
    return_after_switch
.endm

preserving caml_add_spare_fiber, {add_spare_fiber}

# (f, x): runs `f x` on a new fibre.
begin caml_stub_fiber_start
    load_domain r10
    cmp qword ptr [r10 + {SPARE_FIBERS}], 0
    jne .Lhas_spare
    call caml_add_spare_fiber
.Lhas_spare:
    mov r11, [r10 + {FIBER}]
    switch_out
    mov rcx, [r10 + {SPARE_FIBERS}]
    mov rax, [rcx + {FIBER_PARENT}]
    mov [r10 + {SPARE_FIBERS}], rax
    become_child rcx
    mov [r10 + {FIBER}], rcx
    begin_fiber rcx
    .cfi_undefined rip
    xor ebp, ebp
    push_handler .Lfiber_raise, r10, rax
    xchg rdi, rsi
    call qword ptr [rsi]
.globl caml_fiber_return
caml_fiber_return:
    mov edx, {RETURNED_HEADER}
    jmp .Lend_fiber
.Lfiber_raise:
    mov edx, {RAISED_HEADER}
.Lend_fiber:
    sub r15, 16
    mov [r15 - 8], rdx
    mov [r15], rax
    mov rax, r15
    load_fiber
    mov rcx, [r11 + {FIBER_PARENT}]
    mov rdx, [r10 + {SPARE_FIBERS}]
    mov [r11 + {FIBER_PARENT}], rdx
    mov [r10 + {SPARE_FIBERS}], r11
    switch_in
    return_after_switch
finish caml_stub_fiber_start

# (k, v): makes the `perform` that suspended `k` return `v`.
begin caml_stub_fiber_resume
    load_fiber
    resume
    return_after_switch
.Lalready_resumed:
    lea r11, [rip + {raise_already_resumed}]
    jmp caml_c_call
finish caml_stub_fiber_resume

# (k, e): makes it raise `e`.
begin caml_stub_fiber_raise
    load_fiber
    resume
    jmp caml_raise_onwards
finish caml_stub_fiber_raise

# (effect): suspends the running fibre.
begin caml_stub_perform
    load_fiber
    cmp byte ptr [r11 + {FIBER_IS_CALLBACK}], 0
    jne .Lunhandled
    switch_out
    suspend rdi, r11
.Lunhandled:
    lea r11, [rip + {raise_unhandled}]
    jmp caml_c_call
finish caml_stub_perform

# (k, effect): as if the running fibre had resumed `k`, which had then performed the effect past it.
begin caml_stub_fiber_decline
    load_fiber
    cmp byte ptr [r11 + {FIBER_IS_CALLBACK}], 0
    jne .Ldeclined_by_all
    take_continuation
    suspend rsi, rcx
.Ldeclined_by_all:
    resume
    mov rdi, rax
    jmp .Lunhandled
finish caml_stub_fiber_decline

.section .data.caml_constants, "aw", @progbits
.p2align 3

# The blocks without fields, one for each tag: a block is the address after its header.
    .quad {ATOM_HEADER}
.globl caml_empty_array
caml_empty_array:
.set .Ltag, 1
.rept 255
    .quad {ATOM_HEADER} + .Ltag
    .set .Ltag, .Ltag + 1
.endr

# Programs can see an exception's number, through comparison and hashing.
.macro exception name, words, number
    .quad {STRING_HEADER} + (\words << 10)
.Lname_\name:
    .ascii "\name"
.Lend_\name:
    .zero 8 * \words - 1 - (.Lend_\name - .Lname_\name)
    .byte 8 * \words - 1 - (.Lend_\name - .Lname_\name)
    .quad {EXCEPTION_HEADER}
    .globl caml_exn_\name
caml_exn_\name:
    .quad .Lname_\name, 2 * \number + 1
.endm

exception Out_of_memory, 2, -1
exception Sys_error, 2, -2
exception Failure, 1, -3
exception Invalid_argument, 3, -4
exception End_of_file, 2, -5
exception Division_by_zero, 3, -6
exception Not_found, 2, -7
exception Match_failure, 2, -8
exception Stack_overflow, 2, -9
exception Sys_blocked_io, 2, -10
exception Assert_failure, 2, -11
exception Undefined_recursive_module, 4, -12

.text
