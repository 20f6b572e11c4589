// Adds a button beside each command. Without scripts, a click selects the whole command.
for (const block of document.querySelectorAll(".command")) {
    const button = document.createElement("button");
    button.textContent = "Copy";
    button.addEventListener("click", async () => {
        const code = block.querySelector("code");
        getSelection().selectAllChildren(code);
        try {
            await navigator.clipboard.writeText(code.textContent);
            button.textContent = "Copied";
        } catch {
            button.textContent = "Selected";
        }
    });
    block.append(button);
}
