// The browser's own storage or, where that is switched off, some that lasts as long as the page.

function storage(name) {
  try {
    window[name].setItem("probe", "");
    window[name].removeItem("probe");
    return window[name];
  } catch {
    const held = new Map();
    return {
      getItem: (key) => held.get(key) ?? null,
      setItem: (key, value) => held.set(key, value),
      removeItem: (key) => held.delete(key),
    };
  }
}

export const ofThisTab = storage("sessionStorage");
export const ofThisPhone = storage("localStorage");
