const lightbox = new Lightbox();

startMasthead();
startKeyboard();
startRouter();
