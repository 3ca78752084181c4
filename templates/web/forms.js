// Comforts for the settings and for opening a table. Both work without them.

function offerOwnTimeZone(button, select) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const option = [...select.options].find(({ value }) => value === own);
  if (!option) return;
  const showIfDifferent = () => (button.hidden = select.value === own);
  button.textContent = `Use this device's: ${option.text}`;
  button.addEventListener("click", () => {
    select.value = own;
    select.focus();
    showIfDifferent();
  });
  select.addEventListener("change", showIfDifferent);
  showIfDifferent();
}

function offerComputersUnlessRated(computers, rated) {
  const update = () => {
    computers.disabled = rated.checked;
    if (rated.checked) computers.value = "0";
  };
  rated.addEventListener("change", update);
  update();
}

onceParsed(() => {
  if (find("#own-zone")) offerOwnTimeZone(find("#own-zone"), find("#timezone"));
  if (find("#rated")) offerComputersUnlessRated(find("#computers"), find("#rated"));
});
